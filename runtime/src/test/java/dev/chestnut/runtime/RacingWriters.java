package dev.chestnut.runtime;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Starts changes, each on its own thread, when a load reaches a step. Each is made again for as long as it is refused
 * with a conflict. So however the threads run, all must be in effect once this is closed.
 */
final class RacingWriters implements Progress, AutoCloseable {
    private final Step start;
    private final List<Runnable> changes;
    private final CountDownLatch firstAttempts;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<?>> racing = new ArrayList<>();

    RacingWriters(Step start, List<Runnable> changes) {
        this.start = start;
        this.changes = changes;
        this.firstAttempts = new CountDownLatch(changes.size());
    }

    @Override
    public void update(Step step, long done, long total) {
        if (step == start && racing.isEmpty()) {
            changes.forEach(change -> racing.add(threads.submit(() -> insist(change))));
            Uninterruptibles.awaitUninterruptibly(firstAttempts);
        }
    }

    private void insist(Runnable change) {
        boolean acknowledged;
        try {
            acknowledged = attempt(change);
        } finally {
            firstAttempts.countDown();
        }
        while (!acknowledged) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(1));
            acknowledged = attempt(change);
        }
    }

    private static boolean attempt(Runnable change) {
        try {
            change.run();
            return true;
        } catch (ChestnutException e) {
            if (e.code() != ErrorCode.CONFLICT) {
                throw e;
            }
            return false;
        }
    }

    @Override
    public void close() {
        threads.close();
        racing.forEach(Futures::getUnchecked);
    }
}
