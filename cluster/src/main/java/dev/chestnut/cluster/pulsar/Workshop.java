package dev.chestnut.cluster.pulsar;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.cluster.cassandra.Cassandra;
import dev.chestnut.core.catalog.Garbage;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.port.RowBatch;
import dev.chestnut.core.stage.Stages;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What the workers of one process share.
 *
 * @param tenants apart from the engine's, whose locks are held by callers that wait for the workers
 */
record Workshop(
        Ports ports,
        Cassandra cassandra,
        Broker broker,
        Stages stages,
        Tenants tenants,
        SearchGuard guard,
        Sender sender,
        Signal progress,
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

    /** Lists as garbage again what a worker has written to while it was being dropped. */
    void discard(Garbage garbage) {
        new SchemaEdits(tenants, ports.rows()).discard(garbage);
    }
}
