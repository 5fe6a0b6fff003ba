package dev.chestnut.core.read;

import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.schema.Names;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.spi.StoreView;
import dev.chestnut.core.spi.SupportsSharedWrites;
import dev.chestnut.core.table.Table;
import java.util.function.BiPredicate;

/** Opens snapshots of one set of stores. Safe for many threads. */
public final class Snapshots implements AutoCloseable {
    private final Ports ports;
    private final Tenants tenants;
    private final Leases leases;
    private final PendingWork pendingWork;
    private final ModelChoice choice;
    private final TableCache cache = new TableCache(MemoryBudget.HEAP);

    public Snapshots(Ports ports, Tenants tenants, Leases leases, PendingWork pendingWork, ModelChoice choice) {
        this.ports = ports;
        this.tenants = tenants;
        this.leases = leases;
        this.pendingWork = pendingWork;
        this.choice = choice;
    }

    @MustBeClosed
    public Snapshot open(Scope scope) {
        return open(scope, (catalog, table) -> !choice.off() && pendingWork.needsModel(catalog, table));
    }

    /** For a caller who brings vectors. That opens no model, so a table keeps its vector space even if it is empty. */
    @MustBeClosed
    public Snapshot openForVectors(Scope scope) {
        return open(scope, (catalog, table) -> !choice.off());
    }

    @SuppressWarnings("MustBeClosedChecker") // The snapshot takes over the view.
    private Snapshot open(Scope scope, BiPredicate<TenantView, Table> withVectors) {
        Names.check(scope);
        Leases.Lease lease = leases.open(scope.tenant());
        StoreView stores = null;
        try {
            while (true) {
                TenantView catalog = tenants.view(scope.tenant());
                stores = ports.view();
                // A change in between could have removed an index that this catalog still names. Shared
                // stores hold no state, so a second look would gain nothing there.
                if (ports.rows() instanceof SupportsSharedWrites
                        || tenants.view(scope.tenant()).version() == catalog.version()) {
                    lease.reads(catalog);
                    return new Snapshot(scope, lease, catalog, stores, pendingWork, cache, withVectors);
                }
                stores.close();
                stores = null;
            }
        } catch (RuntimeException e) {
            try (lease;
                    StoreView unused = stores) {
                throw e;
            }
        }
    }

    @Override
    public void close() {
        cache.close();
    }
}
