package dev.chestnut.core.query;

import dev.chestnut.core.table.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rows that pass a test which costs far more than reading them, tested on all cores and kept in their order. */
final class ParallelFilter implements RowIterator {
    /** Batches start small, so that a reader who wants few rows doesn't pay for many. */
    private static final int FIRST_BATCH = 32;

    private static final int LARGEST_BATCH = 4_096;
    private static final long MOST_BYTES = 4L << 20;

    private final RowIterator all;
    private final Predicate<Row> passes;
    private RowIterator passed = RowIterator.of(List.of());
    private int batchRows = FIRST_BATCH;
    private boolean ended;

    ParallelFilter(RowIterator all, Predicate<Row> passes) {
        this.all = all;
        this.passes = passes;
    }

    @Override
    public @Nullable Row next() {
        Row row = passed.next();
        while (row == null && !ended) {
            passed = RowIterator.of(nextBatch().parallelStream().filter(passes).toList());
            row = passed.next();
        }
        return row;
    }

    @Override
    public void close() {
        all.close();
    }

    private List<Row> nextBatch() {
        List<Row> batch = new ArrayList<>(batchRows);
        for (long bytes = 0; batch.size() < batchRows && bytes < MOST_BYTES; ) {
            Row row = all.next();
            if (row == null) {
                ended = true;
                break;
            }
            batch.add(row);
            bytes += FirstItems.weigh(row);
        }
        batchRows = Math.min(2 * batchRows, LARGEST_BATCH);
        return batch;
    }
}
