package dev.chestnut.core.write;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Progress;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.maintenance.Maintenance;
import dev.chestnut.core.maintenance.Task;
import dev.chestnut.core.spi.Locks;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.spi.SupportsSizeHints;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A load of files into a table: adding to its rows, or filling the generation that replaces them. */
final class TableLoad implements TableWriter {
    /** A sweep reads every value, so a load only waits for one if the table is small beside what it replaced. */
    private static final int SWEEP_ROWS_PER_REPLACED = 100;

    private static final int ALWAYS_SWEPT_ROWS = 100_000;

    private final Batcher batcher;
    private final boolean replace;
    private final TableLocks locks;

    /** The table's exclusive lock, which a replacement holds until it has swapped. */
    private final Locks.@Nullable Lock exclusive;

    /** Whether other collections used the schema when the load was planned. */
    private final boolean shared;

    private final RowStore rows;
    private final TableEdits edits;
    private final Maintenance maintenance;
    private final TableId id;
    private final long rowsBefore;
    private boolean swapped;

    TableLoad(
            Batcher batcher,
            Locks.@Nullable Lock exclusive,
            boolean shared,
            RowStore rows,
            Tenants tenants,
            Maintenance maintenance,
            TableLocks locks) {
        this.batcher = batcher;
        this.replace = exclusive != null;
        this.exclusive = exclusive;
        this.locks = locks;
        this.shared = shared;
        this.rows = rows;
        this.edits = new TableEdits(tenants, rows);
        this.maintenance = maintenance;
        this.id = batcher.table().id();
        this.rowsBefore = tenants.view(id.tenant()).current(id).map(rows::count).orElse(0L);
    }

    @Override
    public void expect(long count) {
        if (rows instanceof SupportsSizeHints store) {
            store.expect(batcher.table(), count);
        }
    }

    @Override
    public void begin(List<String> fields, String digest, String source) {
        batcher.begin(fields, digest, source);
    }

    @Override
    public void add(@Nullable String[] cells) {
        batcher.add(cells);
    }

    @Override
    public void update(@Nullable String[] cells, IntPredicate given) {
        batcher.update(cells, given);
    }

    @Override
    public void skip() {
        batcher.skip();
    }

    @Override
    public Outcome finish(boolean waitForVectors, Progress progress, Runnable stored) {
        batcher.finish();
        Table table = batcher.table();
        if (!replace) {
            locks.requireKept(table);
        }
        long rowsAfter = rows.count(table);
        long replaced = replace ? rowsBefore : rowsBefore + batcher.submitted() - rowsAfter;
        if (replaced > 0 && !table.key().isEmpty()) {
            edits.scheduleSweep(id);
        }
        List<String> warnings = new ArrayList<>();
        if (!waitForVectors) {
            // The count is kept for the outcome. Made now, it has a core to itself while spelling catches up.
            maintenance.unlessOutage(
                    () -> {
                        var unused = maintenance.pendingVectors(id);
                    },
                    metAgain -> {});
        }
        boolean spelled = maintenance.unlessOutage(() -> maintenance.run(id, progress, Task.SPELLING), warnings::add);
        if (exclusive != null) {
            edits.commitReplacement(id, table.generation(), shared);
            swapped = true;
            exclusive.close();
        }
        stored.run();
        boolean sweep = replace || rowsAfter <= Math.max(ALWAYS_SWEPT_ROWS, replaced * SWEEP_ROWS_PER_REPLACED);
        boolean searchable = spelled && maintenance.unlessOutage(() -> tidy(sweep, progress), warnings::add);
        long vectorsAdded = searchable && waitForVectors ? embed(maintenance, id, progress, warnings) : 0;
        return new Outcome(rowsBefore, rowsAfter, vectorsAdded, maintenance.pendingVectors(id), warnings);
    }

    private void tidy(boolean sweep, Progress progress) {
        maintenance.run(id, progress, Task.BACKFILL);
        maintenance.collectGarbage(id.tenant());
        if (sweep) {
            maintenance.run(id, progress, Task.SWEEP);
        }
    }

    /** Finishes a table's vectors once its rows are stored. Having no model is a warning; a model that fails is not. */
    @CanIgnoreReturnValue
    static long embed(Maintenance maintenance, TableId id, Progress progress, List<String> warnings) {
        try {
            long added = maintenance.run(id, progress, Task.VECTORS).vectorsAdded();
            maintenance.collectGarbage(id.tenant());
            return added;
        } catch (ChestnutException e) {
            String pending =
                    "The rows are stored and found by spelling, and their vectors stay pending until \"chestnut embed\" makes them. "
                            + e.getMessage();
            if (e.code() != ErrorCode.MODEL_UNAVAILABLE) {
                throw new ChestnutException(e.code(), pending, e);
            }
            warnings.add(pending);
            return 0;
        }
    }

    @Override
    public void close() {
        if (replace && !swapped) {
            edits.abandonReplacement(id, batcher.table().generation());
            maintenance.collectGarbage(id.tenant());
        }
    }
}
