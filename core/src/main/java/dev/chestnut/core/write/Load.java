package dev.chestnut.core.write;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Progress;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.engine.Upkeep;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A load of files into a table: adding to its rows, or filling the generation that replaces them. */
final class Load implements TableWriter {
    /** A sweep reads every value, so a load only waits for one if the table is small beside what it replaced. */
    private static final int SWEEP_ROWS_PER_REPLACED = 100;

    private static final int ALWAYS_SWEPT_ROWS = 100_000;

    private final Batcher batcher;
    private final boolean replace;

    /** Whether other collections used the schema when the load was planned. */
    private final boolean shared;

    private final RowStore rows;
    private final TableEdits edits;
    private final Upkeep upkeep;
    private final TableId id;
    private final long rowsBefore;
    private boolean swapped;

    Load(Batcher batcher, boolean replace, boolean shared, RowStore rows, Tenants tenants, Upkeep upkeep) {
        this.batcher = batcher;
        this.replace = replace;
        this.shared = shared;
        this.rows = rows;
        this.edits = new TableEdits(tenants, rows);
        this.upkeep = upkeep;
        this.id = batcher.table().id();
        this.rowsBefore = tenants.view(id.tenant()).current(id).map(rows::count).orElse(0L);
    }

    @Override
    public void expect(long count) {
        rows.expect(batcher.table(), count);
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
    public Outcome finish(boolean waitForVectors, Progress progress) {
        batcher.finish();
        Table table = batcher.table();
        long rowsAfter = rows.count(table);
        long replaced = replace ? rowsBefore : rowsBefore + batcher.submitted() - rowsAfter;
        if (replaced > 0 && !table.key().isEmpty()) {
            edits.oweSweep(id);
        }
        List<String> warnings = new ArrayList<>();
        boolean spelled = upkeep.unlessOutage(() -> upkeep.finishSpelling(id, progress), warnings::add);
        if (replace) {
            edits.commitReplacement(id, table.generation(), shared);
            swapped = true;
        }
        boolean sweep = replace || rowsAfter <= Math.max(ALWAYS_SWEPT_ROWS, replaced * SWEEP_ROWS_PER_REPLACED);
        boolean searchable = spelled && upkeep.unlessOutage(() -> tidy(sweep, progress), warnings::add);
        long vectorsAdded = searchable && waitForVectors ? embed(upkeep, id, progress, warnings) : 0;
        return new Outcome(rowsBefore, rowsAfter, vectorsAdded, upkeep.vectorsOwed(id), warnings);
    }

    private void tidy(boolean sweep, Progress progress) {
        upkeep.finishBackfill(id, progress);
        upkeep.collectGarbage(id.tenant());
        if (sweep) {
            upkeep.sweep(id, () -> {});
        }
    }

    /** Finishes a table's vectors once its rows are stored. Having no model is a warning; a model that fails is not. */
    @CanIgnoreReturnValue
    static long embed(Upkeep upkeep, TableId id, Progress progress, List<String> warnings) {
        try {
            long added = upkeep.owesVectors(id) ? upkeep.finishVectors(id, progress) : 0;
            upkeep.collectGarbage(id.tenant());
            return added;
        } catch (ChestnutException e) {
            String owed =
                    "The rows are stored and found by spelling, and their vectors stay owed until \"chestnut embed\" makes them. "
                            + e.getMessage();
            if (e.code() != ErrorCode.MODEL_UNAVAILABLE) {
                throw new ChestnutException(e.code(), owed, e);
            }
            warnings.add(owed);
            return 0;
        }
    }

    @Override
    public void close() {
        if (replace && !swapped) {
            edits.abandonReplacement(id, batcher.table().generation());
            upkeep.collectGarbage(id.tenant());
        }
    }
}
