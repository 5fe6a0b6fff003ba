package dev.chestnut.cluster.pulsar;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.Garbage;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.Names;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.write.ImportedRows;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.apache.pulsar.client.api.Message;
import org.jspecify.annotations.Nullable;

/**
 * Stores rows. It takes no lock against changes of the catalog. Instead it reads the catalog again after each write,
 * and writes again if an index was added meanwhile.
 */
final class RowWork implements StageHandler.Work {
    private static final Duration DURING_SWEEP = Duration.ofMillis(100);
    private static final int MICROS_PER_MILLI = 1000;

    private final WorkerContext context;
    private final RowStore rows;
    private final ImportedRows intake;

    RowWork(WorkerContext context, @Nullable String newTableModel) {
        this.context = context;
        this.rows = context.ports().rows();
        this.intake = new ImportedRows(context.ports(), context.tenants(), newTableModel);
    }

    /** The subject of the mark that tells when a table of this name was last deleted. */
    static String deletion(Scope scope, String schema) {
        return "deleted/" + Json.write(List.of(scope.tenant(), scope.collection(), schema));
    }

    @Override
    public boolean take(Delivery delivery, MessageHeader header) {
        RowBatch batch = delivery.read(Bodies.Rows.class).batch(delivery.address(), header);
        Table table = write(batch);
        if (table != null
                && batch.action() != RowBatch.Action.REMOVE
                && context.searchStates().mayHaveLost(table, header.search())) {
            if (context.searchStates().isSweeping(table.id())) {
                // The values are sent again and again until the sweep is over. Waiting for its end here could deadlock,
                // since the sweep may be waiting for this worker.
                Uninterruptibles.sleepUninterruptibly(DURING_SWEEP);
            }
            context.sender().sendValues(table, batch, delivery.address().flow(), header.ticket());
        }
        return true;
    }

    /** Checks and stores the rows as an import would, in the order of their publishing, and sends their values on. */
    @Override
    public void takeForeign(Delivery delivery) {
        Bodies.ForeignRows body = delivery.read(Bodies.ForeignRows.class);
        Scope scope = body.scope(delivery.address());
        Names.check(scope);
        Message<byte[]> message = delivery.message();
        long published = message.getPublishTime() * MICROS_PER_MILLI;
        if (body.rows().isEmpty() || published < context.shared().counters().mark(deletion(scope, body.schemaName()))) {
            return;
        }
        // A sender whose clock runs ahead must not outrank the writes to come.
        long version = Math.min(
                published + Math.floorMod(message.getSequenceId(), MICROS_PER_MILLI),
                context.shared().versions().next());
        intake.take(scope, body.schemaName(), body.rows(), version, batch -> {
            Table table = write(batch);
            if (table != null && !table.fuzzyIndexes().isEmpty()) {
                context.sender().sendValues(table, batch, delivery.address().flow(), null);
            }
        });
    }

    /**
     * Returns the generation as it was after the write, or null if it is gone. An index that is added later than that
     * finds the rows in its backfill.
     */
    private @Nullable Table write(RowBatch batch) {
        Table written = null;
        while (true) {
            Table table = context.generation(batch).orElse(null);
            if (table == null) {
                if (written != null) {
                    context.discard(new Garbage.Generation(batch.table(), batch.generation()));
                }
                return null;
            }
            checkKey(table, batch, written != null);
            if (written != null) {
                Sets.difference(indexes(written), indexes(table))
                        .forEach(index ->
                                context.discard(new Garbage.ExactIndex(batch.table(), batch.generation(), index)));
                if (indexes(written).containsAll(indexes(table))) {
                    return table;
                }
            }
            switch (batch.action()) {
                case PUT -> rows.put(table, batch.rows(), batch.version());
                case REMOVE -> rows.remove(table, batch.ids(), batch.version());
                case BACKFILL -> rows.backfill(table, batch.ids());
            }
            written = table;
        }
    }

    /** A table's key may be changed while it is empty, which it still is when its first rows are on their way. */
    private void checkKey(Table table, RowBatch batch, boolean stored) {
        List<Column> key = table.key();
        if (batch.action() == RowBatch.Action.PUT
                && table.catalogVersion() != batch.catalogVersion()
                && !key.isEmpty()
                && batch.rows().stream().anyMatch(row -> !row.id().equals(RowIds.ofKey(key, row.cells())))) {
            if (stored) {
                rows.remove(table, batch.ids(), batch.version() + 1);
            }
            throw new ChestnutException(
                    ErrorCode.INVALID_DATA,
                    "The key of \"%s\" was changed while these rows were on their way. Store them again."
                            .formatted(table.name()));
        }
    }

    private static Set<String> indexes(Table table) {
        return table.indexes().stream().map(Index::storage).collect(toSet());
    }
}
