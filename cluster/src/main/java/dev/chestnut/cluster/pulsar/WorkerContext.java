package dev.chestnut.cluster.pulsar;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.cluster.coordination.RowVersions;
import dev.chestnut.cluster.coordination.SharedState;
import dev.chestnut.core.catalog.Garbage;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.stage.Stages;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What the workers of one process share.
 *
 * @param tenants separate from the engine's, whose locks may be held by calls that wait for the workers
 */
record WorkerContext(
        Ports ports,
        SharedState shared,
        RowVersions rowVersions,
        Broker broker,
        Stages stages,
        Tenants tenants,
        SearchStates searchStates,
        WorkSender sender,
        TicketChanges ticketChanges,
        Consumer<String> notices) {

    /** The tenant's catalog entry, at least as new as when a message was sent. */
    TenantView view(TableId table, long catalogVersion) {
        TenantView view = tenants.view(table.tenant());
        // No entry at all is a message from before the catalog was emptied, which is for nothing that exists.
        if (view.version() < catalogVersion && !view.generations(table).isEmpty()) {
            throw new ChestnutException(ErrorCode.UNAVAILABLE, "The catalog is behind the rows.");
        }
        return view;
    }

    /** The generation that a batch is for, as it is now. Empty if it was replaced or deleted. */
    Optional<Table> generation(RowBatch batch) {
        return view(batch.table(), batch.catalogVersion()).generation(batch.table(), batch.generation());
    }

    /** Lists data as garbage again, after a worker has written to it while it was being dropped. */
    void discard(Garbage garbage) {
        new SchemaEdits(tenants, ports.rows()).discard(garbage);
    }
}
