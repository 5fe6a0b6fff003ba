package dev.chestnut.core.write;

import com.google.common.collect.Iterators;
import com.google.common.hash.Hashing;
import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Progress;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.maintenance.Maintenance;
import dev.chestnut.core.maintenance.Task;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Selector;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Removes the rows that pass a filter, and then the values that only they held. */
final class RowDeletion {
    private static final int BATCH_ROWS = 4096;

    /** Past this many values, it is cheaper to look at all of the table's than to remember them. */
    private static final int VALUES_REMEMBERED = 100_000;

    private static final int CHARACTERS_REMEMBERED = 8 << 20;

    private final Table table;
    private final Pipeline pipeline;
    private final Tenants tenants;
    private final RowStore rows;
    private final Maintenance maintenance;
    private final TableLocks locks;
    private final TableEdits edits;
    private final Set<IndexValue> values = new HashSet<>();
    private long characters;
    private long removed;

    /** For the sweep, from when the first values are about to lose their rows. */
    private @Nullable Long ticket;

    RowDeletion(
            Table table, Pipeline pipeline, Tenants tenants, RowStore rows, Maintenance maintenance, TableLocks locks) {
        this.table = table;
        this.pipeline = pipeline;
        this.tenants = tenants;
        this.rows = rows;
        this.maintenance = maintenance;
        this.locks = locks;
        this.edits = new TableEdits(tenants, rows);
    }

    static void checkLimit(long maxRows) {
        if (maxRows < 0) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "The most rows to delete must be 0 or more.");
        }
    }

    static ChestnutException tooMany(long found, long maxRows) {
        return new ChestnutException(
                ErrorCode.CONFLICT,
                "Nothing was deleted, because the number of rows to delete is now %s, and at most %s was agreed to."
                        .formatted(found, maxRows));
    }

    long run(Filter filter, long maxRows) {
        TableId id = table.id();
        // In turn, since an update that had read a row before its removal would write it back.
        locks.inTurn(id, requireTurn -> remove(filter, maxRows, requireTurn));
        pipeline.await(id, Pipeline.Stage.ROWS, () -> {});
        locks.requireKept(table);

        if (ticket != null) {
            if (!isFull() && maintenance.unlessOutage(this::sweep, warning -> {})) {
                edits.finishSweep(id, ticket);
            } else {
                // Again, in case another sweep came and went meanwhile.
                edits.scheduleSweep(id);
            }
        }
        return removed;
    }

    private void remove(Filter filter, long maxRows, Runnable requireTurn) {
        TableId id = table.id();
        // Every earlier write is then in the scan, and every later one outranks the removal.
        long version = tenants.betweenWrites(id.tenant(), pipeline::nextVersion);
        pipeline.await(id, Pipeline.Stage.ROWS, () -> {});

        Predicate<Row> allowed = maxRows == Long.MAX_VALUE ? row -> true : counted(filter, maxRows);
        try (Stream<Row> selected = select(filter)) {
            Stream<Row> ids = selected.filter(allowed).map(row -> {
                remember(row);
                return new Row(row.id(), Map.of(), "");
            });
            for (Iterator<List<Row>> batches = Iterators.partition(ids.iterator(), BATCH_ROWS); batches.hasNext(); ) {
                List<Row> batch = batches.next();
                if (ticket == null && !values.isEmpty()) {
                    // Once the rows are gone, running this again after a crash could not find their values.
                    ticket = edits.beginRemoval(id);
                }
                requireTurn.run();
                pipeline.submit(RowBatch.of(table, version, RowBatch.Action.REMOVE, batch));
                removed += batch.size();
            }
        }
    }

    /** Counts the rows, and returns a test that only they pass, since others may arrive before the next scan. */
    private Predicate<Row> counted(Filter filter, long maxRows) {
        LongStream.Builder found = LongStream.builder();
        long count = 0;
        try (Stream<Row> selected = select(filter)) {
            for (Iterator<Row> each = selected.iterator(); each.hasNext(); ) {
                Row row = each.next();
                if (++count <= maxRows) {
                    found.add(hash(row));
                }
            }
        }
        if (count > maxRows) {
            throw tooMany(count, maxRows);
        }
        long[] hashes = found.build().sorted().toArray();
        return row -> Arrays.binarySearch(hashes, hash(row)) >= 0;
    }

    private static long hash(Row row) {
        return Hashing.murmur3_128().hashUnencodedChars(row.id()).asLong();
    }

    @MustBeClosed
    private Stream<Row> select(Filter filter) {
        return new Selector(rows).selectUnordered(table, filter, Trace.untimed());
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
        maintenance.run(table.id(), Progress.NONE, Task.SPELLING);
        maintenance.sweep(table.id(), values);
    }
}
