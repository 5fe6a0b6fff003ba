package dev.chestnut.core.maintenance;

import dev.chestnut.api.Progress;

/**
 * One run of maintenance: who hears of its progress, and what stops it. Every task calls {@link #checkpoint} between
 * batches and while it waits for the pipeline, at points where what it has done is kept and the rest stays pending.
 *
 * @param cancellation throws if the run is to stop
 */
record Job(Progress progress, Runnable cancellation) {
    void checkpoint() {
        cancellation.run();
    }

    void report(Progress.Step step, long done, long total) {
        checkpoint();
        progress.update(step, done, total);
    }
}
