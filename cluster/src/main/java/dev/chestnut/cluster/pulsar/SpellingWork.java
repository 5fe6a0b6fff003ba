package dev.chestnut.cluster.pulsar;

import dev.chestnut.core.catalog.Garbage;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.stage.SpellingWriter;

/** Makes a batch's values findable by their spelling. */
record SpellingWork(WorkerContext context) implements StageHandler.Work {

    @Override
    public boolean take(Delivery delivery, MessageHeader header) {
        RowBatch batch = delivery.read(Bodies.Rows.class).batch(delivery.address(), header);
        context.generation(batch).ifPresent(table -> {
            SpellingWriter writer = context.stages().spellingWriter();
            writer.write(table.id(), table.fuzzyValues(batch.rows()));
            writer.commit(table.id());
            if (context.view(table.id(), 0).current(table.id()).isEmpty()) {
                context.discard(new Garbage.Spellings(table.id()));
            }
        });
        return true;
    }
}
