package dev.chestnut.core.stage;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.spi.RowStore;

/** Writes batches to the row store, under the table's indexes as they are now. */
public final class BatchWriter {
    private final Tenants tenants;
    private final RowStore rows;

    BatchWriter(Tenants tenants, RowStore rows) {
        this.tenants = tenants;
        this.rows = rows;
    }

    public void write(RowBatch batch) {
        tenants.whileSteady(batch.table().tenant(), view -> {
            if (view.version() < batch.catalogVersion()) {
                throw new ChestnutException(ErrorCode.UNAVAILABLE, "The catalog is behind the rows. Try again.");
            }
            view.generation(batch.table(), batch.generation()).ifPresent(table -> {
                switch (batch.action()) {
                    case PUT -> rows.put(table, batch.rows(), batch.version());
                    case REMOVE -> rows.remove(table, batch.ids(), batch.version());
                    case BACKFILL -> rows.backfill(table, batch.ids());
                }
            });
        });
    }
}
