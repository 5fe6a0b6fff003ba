package dev.chestnut.core.catalog;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.core.schema.Names;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.table.TableId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reads and changes tenants' catalog entries, and keeps changes from overlapping this process's writes of rows. */
public final class Tenants {
    private static final int CACHED_VIEWS = 1000;

    private final JsonEntries<TenantRecord> entries;
    private final Cache<String, TenantView> views =
            CacheBuilder.newBuilder().maximumSize(CACHED_VIEWS).build();
    private final Map<String, ReadWriteLock> locks = new ConcurrentHashMap<>();

    public Tenants(Catalog catalog) {
        this.entries = new JsonEntries<>(catalog, "tenant", TenantRecord.class);
    }

    public List<String> names() {
        return entries.names();
    }

    /** The latest version. */
    public TenantView view(String tenant) {
        Catalog.Entry entry = entries.entry(Names.check("tenant", tenant));
        TenantView view = views.getIfPresent(tenant);
        if (view == null || !view.entry().equals(entry)) {
            view = new TenantView(tenant, entry, entries.parse(entry));
            views.put(tenant, view);
        }
        return view;
    }

    /**
     * Runs a write of rows while this process leaves the tenant's entry alone. So a new index is either seen by the
     * write, or its backfill sees the rows. The write must not change the entry itself.
     */
    public void whileSteady(String tenant, Consumer<TenantView> write) {
        Lock lock = lock(tenant).readLock();
        lock.lock();
        try {
            write.accept(view(tenant));
        } finally {
            lock.unlock();
        }
    }

    /** Runs an action while this process neither writes the tenant's rows nor changes its entry. */
    @CanIgnoreReturnValue
    public <T> T betweenWrites(String tenant, Supplier<T> action) {
        Lock lock = lock(tenant).writeLock();
        lock.lock();
        try {
            return action.get();
        } finally {
            lock.unlock();
        }
    }

    /** Applies a change, and returns a version that includes it. */
    @CanIgnoreReturnValue
    TenantView update(String tenant, Consumer<TenantRecord> change) {
        return betweenWrites(Names.check("tenant", tenant), () -> {
            entries.update(tenant, change);
            return view(tenant);
        });
    }

    /** Applies a change to a table, unless it has been deleted. */
    void update(TableId id, BiConsumer<TenantRecord, TableRecord> change) {
        update(id.tenant(), tenant -> {
            TableRecord table = tenant.table(id);
            if (table != null) {
                change.accept(tenant, table);
            }
        });
    }

    /** A copy of a tenant's entry, to try a change on. */
    TenantRecord draft(String tenant) {
        return entries.read(tenant);
    }

    private ReadWriteLock lock(String tenant) {
        return locks.computeIfAbsent(tenant, name -> new ReentrantReadWriteLock());
    }
}
