package dev.chestnut.cluster.pulsar;

import dev.chestnut.core.catalog.Garbage;
import dev.chestnut.core.port.RowBatch;
import dev.chestnut.core.stage.SpellingWriter;

/** Makes a batch's values findable by their spelling. */
record SpellingWork(Workshop shop) implements StageHandler.Work {

    @Override
    public boolean take(Delivery delivery, Stamp stamp) {
        RowBatch batch = delivery.read(Bodies.Rows.class).batch(delivery.address(), stamp);
        shop.generation(batch).ifPresent(table -> {
            SpellingWriter writer = shop.stages().spellingWriter();
            writer.write(table.id(), table.fuzzyValues(batch.rows()));
            writer.commit(table.id());
            if (shop.view(table.id(), 0).current(table.id()).isEmpty()) {
                shop.discard(new Garbage.Spellings(table.id()));
            }
        });
        return true;
    }
}
