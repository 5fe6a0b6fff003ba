package dev.chestnut.core.read;

import com.google.common.collect.Lists;
import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.spi.SpellingReader;
import dev.chestnut.core.spi.StoreView;
import dev.chestnut.core.spi.VectorReader;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * One collection at one moment: a version of the catalog, a lease that keeps what it names from being dropped, and one
 * view of the rows, spelling and vectors. Every query, search, match and export reaches data through one of these.
 * Safe for many threads until it is closed. {@link StoreView} says what holds still on each kind of store.
 */
public final class Snapshot implements AutoCloseable {
    /** A search only warns of pending vectors, and should not wait for a long backlog to be counted. */
    private static final int VECTORS_COUNTED = 2000;

    private final Scope scope;
    private final Leases.Lease lease;
    private final TenantView catalog;
    private final StoreView stores;
    private final PendingWork pendingWork;
    private final TableCache cache;
    private final BiPredicate<TenantView, Table> withVectors;

    public record PendingValues(long spellings, long vectors) {}

    Snapshot(
            Scope scope,
            Leases.Lease lease,
            TenantView catalog,
            StoreView stores,
            PendingWork pendingWork,
            TableCache cache,
            BiPredicate<TenantView, Table> withVectors) {
        this.scope = scope;
        this.lease = lease;
        this.catalog = catalog;
        this.stores = stores;
        this.pendingWork = pendingWork;
        this.cache = cache;
        this.withVectors = withVectors;
    }

    public Scope scope() {
        return scope;
    }

    /** A table for each of the tenant's schemas, sorted by name. One with no rows in the collection reads as empty. */
    public List<Table> tables() {
        return List.copyOf(Lists.transform(catalog.schemaNames(), this::table));
    }

    /** The table of a schema, or {@code NOT_FOUND} with the nearest name. */
    public Table table(String schema) {
        Table table = catalog.table(scope.collection(), schema);
        return withVectors.test(catalog, table) ? table : table.withoutVectors();
    }

    /** Whether the collection has been created. */
    public boolean collectionExists() {
        return catalog.hasCollection(scope.collection());
    }

    /** The ids of the tenant's collections, for a message about one that doesn't exist. */
    public List<String> collections() {
        return catalog.collections().stream().map(CollectionInfo::id).toList();
    }

    public RowReader rows() {
        return stores.rows();
    }

    /** What has been worked out from a table's rows as they are here. Take it before reading them. */
    public TableCache.Shelf cache(Table table) {
        return cache.shelf(rows(), table);
    }

    public SpellingReader spelling() {
        return stores.spelling();
    }

    public VectorReader vectors() {
        return stores.vectors();
    }

    /** How many of a table's values search can't find yet, by spelling and by meaning. Cheap when there are none. */
    public PendingValues pending(Table table) {
        return new PendingValues(
                pendingWork.spellings(table), pendingWork.vectors(catalog, table, table.vectors(), VECTORS_COUNTED));
    }

    /** For a search that cannot be repeated once it has begun, such as one that consumes a stream. Call it first. */
    public void pin(String schema) {
        if (catalog.defines(schema)) {
            stores.pin(table(schema));
        }
    }

    @Override
    public void close() {
        try (lease) {
            stores.close();
        }
    }
}
