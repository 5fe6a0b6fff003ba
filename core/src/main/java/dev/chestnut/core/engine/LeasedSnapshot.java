package dev.chestnut.core.engine;

import com.google.common.collect.Lists;
import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.function.BiPredicate;

/** A collection at one version of its tenant's catalog entry. */
final class LeasedSnapshot implements Snapshot {
    /** A search only warns of owed vectors, and should not wait for a long backlog to be counted. */
    private static final int VECTORS_COUNTED = 2000;

    private final Scope scope;
    private final Ports ports;
    private final Leases.Lease lease;
    private final TenantView view;
    private final OwedWork owedWork;
    private final BiPredicate<TenantView, Table> withVectors;

    LeasedSnapshot(
            Scope scope,
            Ports ports,
            Leases.Lease lease,
            TenantView view,
            OwedWork owedWork,
            BiPredicate<TenantView, Table> withVectors) {
        this.scope = scope;
        this.ports = ports;
        this.lease = lease;
        this.view = view;
        this.owedWork = owedWork;
        this.withVectors = withVectors;
    }

    @Override
    public Scope scope() {
        return scope;
    }

    @Override
    public List<Table> tables() {
        return List.copyOf(Lists.transform(view.schemaNames(), this::table));
    }

    @Override
    public Table table(String schema) {
        Table table = view.table(scope.collection(), schema);
        return withVectors.test(view, table) ? table : table.withoutVectors();
    }

    @Override
    public boolean collectionExists() {
        return view.hasCollection(scope.collection());
    }

    @Override
    public List<String> collections() {
        return view.collections().stream().map(CollectionInfo::id).toList();
    }

    @Override
    public Owed owed(Table table) {
        return new Owed(owedWork.spellings(table), owedWork.vectors(view, table, table.vectors(), VECTORS_COUNTED));
    }

    @Override
    public void hold(Table table) {
        ports.hold(table);
    }

    @Override
    public void close() {
        lease.close();
    }
}
