package dev.chestnut.core.link;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs a job for many rows on all cores, lending each thread a tool that is too dear to make for every row. */
final class Workers<T> {
    private static final int ROWS_OF_A_TASK = 64;
    private static final int ROWS_OF_A_STEP = 4096;

    private final Supplier<T> maker;
    private final Queue<T> idle = new ConcurrentLinkedQueue<>();

    Workers(Supplier<T> maker) {
        this.maker = maker;
    }

    /** @param done is told the count so far on the caller's thread, and may throw to stop the work */
    void forEach(int rows, ObjIntConsumer<T> job, IntConsumer done) {
        for (int from = 0; from < rows; from += ROWS_OF_A_STEP) {
            int start = from;
            int end = Math.min(rows, from + ROWS_OF_A_STEP);
            IntStream.range(0, Math.ceilDiv(end - start, ROWS_OF_A_TASK))
                    .parallel()
                    .forEach(task -> {
                        T kept = idle.poll();
                        T tool = kept == null ? maker.get() : kept;
                        int first = start + task * ROWS_OF_A_TASK;
                        IntStream.range(first, Math.min(end, first + ROWS_OF_A_TASK))
                                .forEach(row -> job.accept(tool, row));
                        idle.add(tool);
                    });
            done.accept(end);
        }
    }
}
