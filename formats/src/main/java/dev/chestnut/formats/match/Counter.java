package dev.chestnut.formats.match;

import dev.chestnut.api.Progress;

/** Reports the progress of one pass over rows, often enough for a call that is cancelled to stop soon. */
final class Counter {
    private static final int ROWS_OF_A_STEP = 1024;

    private final Progress progress;
    private final Progress.Step step;
    private final long total;
    private long done;

    Counter(Progress progress, Progress.Step step, long total) {
        this.progress = progress;
        this.step = step;
        this.total = total;
    }

    void count() {
        if (++done % ROWS_OF_A_STEP == 0) {
            progress.update(step, done, total);
        }
    }
}
