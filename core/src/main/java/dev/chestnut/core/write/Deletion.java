package dev.chestnut.core.write;

import com.google.common.collect.Iterators;
import dev.chestnut.api.Progress;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.engine.Upkeep;
import dev.chestnut.core.port.Pipeline;
import dev.chestnut.core.port.RowBatch;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Selector;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Removes the rows that pass a filter, and then the values that only they held. */
final class Deletion {
    private static final int BATCH_ROWS = 4096;

    /** Past this many values, it is cheaper to look at all of the table's than to remember them. */
    private static final int VALUES_REMEMBERED = 100_000;

    private static final int CHARACTERS_REMEMBERED = 8 << 20;

    private final Table table;
    private final Pipeline pipeline;
    private final Tenants tenants;
    private final RowStore rows;
    private final Upkeep upkeep;
    private final Set<IndexValue> values = new HashSet<>();
    private long characters;

    Deletion(Table table, Pipeline pipeline, Tenants tenants, RowStore rows, Upkeep upkeep) {
        this.table = table;
        this.pipeline = pipeline;
        this.tenants = tenants;
        this.rows = rows;
        this.upkeep = upkeep;
    }

    long run(Filter filter) {
        TableId id = table.id();
        // Every earlier write is then in the scan, and every later one outranks the removal.
        long version = tenants.betweenWrites(id.tenant(), pipeline::nextVersion);
        pipeline.await(id, Pipeline.Stage.ROWS, () -> {});

        TableEdits edits = new TableEdits(tenants, rows);
        Long ticket = null;
        long removed = 0;
        try (Stream<Row> selected = new Selector(rows).selectUnordered(table, filter, Trace.untimed())) {
            Stream<Row> ids = selected.map(row -> {
                remember(row);
                return new Row(row.id(), Map.of(), "");
            });
            for (Iterator<List<Row>> batches = Iterators.partition(ids.iterator(), BATCH_ROWS); batches.hasNext(); ) {
                List<Row> batch = batches.next();
                if (ticket == null && !values.isEmpty()) {
                    // Once the rows are gone, running this again after a crash could not find their values.
                    ticket = edits.beginRemoval(id);
                }
                pipeline.submit(RowBatch.of(table, version, RowBatch.Action.REMOVE, batch));
                removed += batch.size();
            }
        }
        pipeline.await(id, Pipeline.Stage.ROWS, () -> {});

        if (ticket != null) {
            if (!isFull() && upkeep.unlessOutage(this::sweep, warning -> {})) {
                edits.finishSweep(id, ticket);
            } else {
                // Again, in case another sweep came and went meanwhile.
                edits.oweSweep(id);
            }
        }
        return removed;
    }

    private void remember(Row row) {
        if (!isFull()) {
            for (IndexValue value : table.fuzzyValues(List.of(row))) {
                characters += values.add(value) ? value.text().length() : 0;
            }
        }
    }

    private boolean isFull() {
        return values.size() >= VALUES_REMEMBERED || characters >= CHARACTERS_REMEMBERED;
    }

    private void sweep() {
        upkeep.finishSpelling(table.id(), Progress.NONE);
        upkeep.sweep(table.id(), values);
    }
}
