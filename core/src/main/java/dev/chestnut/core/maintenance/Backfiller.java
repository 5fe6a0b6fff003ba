package dev.chestnut.core.maintenance;

import dev.chestnut.api.Progress;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Passes a table's rows through the pipeline again, a batch at a time, from where the last pass stopped. */
final class Backfiller {
    private static final int BATCH_ROWS = 4096;
    private static final int BATCH_CHARACTERS = 4 << 20;

    /** What a cell that is read back costs beside its text, with its own copy of its field's name. */
    private static final long CELL_OVERHEAD = 64;

    private final Tenants tenants;
    private final TableEdits edits;
    private final RowStore rows;
    private final Pipeline pipeline;

    Backfiller(Tenants tenants, TableEdits edits, RowStore rows, Pipeline pipeline) {
        this.tenants = tenants;
        this.edits = edits;
        this.rows = rows;
        this.pipeline = pipeline;
    }

    /** Finishes the backfill of a table's current generation, if it has one, and returns how many rows it passed. */
    long run(TableId id, Job job) {
        long passed = 0;
        long total = -1;
        while (true) {
            TenantView view = tenants.view(id.tenant());
            Table table = view.current(id).orElse(null);
            TenantView.Backfill backfill =
                    table == null ? null : view.backfill(table).orElse(null);
            if (table == null || backfill == null) {
                return passed;
            }
            total = Math.max(total < 0 ? rows.count(table) : total, backfill.rowsDone());
            job.report(Progress.Step.BACKFILLING, backfill.rowsDone(), total);
            List<Row> batch = nextBatch(table, backfill.afterId());
            if (batch.isEmpty()) {
                long done = total;
                pipeline.await(id, Pipeline.Stage.SPELLING, () -> job.report(Progress.Step.BACKFILLING, done, done));
                edits.finishBackfill(table, backfill);
            } else {
                pipeline.submit(RowBatch.of(table, pipeline.nextVersion(), RowBatch.Action.BACKFILL, batch));
                pipeline.await(id, Pipeline.Stage.ROWS, job::checkpoint);
                edits.advanceBackfill(table, backfill, batch.getLast().id(), batch.size());
                passed += batch.size();
            }
        }
    }

    private List<Row> nextBatch(Table table, @Nullable String afterId) {
        try (Stream<Row> rest = rows.scan(table, afterId)) {
            List<Row> batch = new ArrayList<>();
            long characters = 0;
            for (Iterator<Row> each = rest.iterator();
                    batch.size() < BATCH_ROWS && characters < BATCH_CHARACTERS && each.hasNext(); ) {
                Row row = each.next();
                batch.add(row);
                characters += row.cells().values().stream()
                        .mapToLong(cell -> cell.length() + CELL_OVERHEAD)
                        .sum();
            }
            return batch;
        }
    }
}
