package dev.chestnut.embeddings;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Spreads a call's jobs over threads. The caller works through its own jobs and idle helpers join in, so a small call
 * never queues behind a large one.
 */
final class ParallelJobs implements AutoCloseable {
    private final int helpers;
    private final ExecutorService pool;

    /** @param threads how many work on one call, the caller included */
    ParallelJobs(int threads) {
        helpers = threads - 1;
        pool = Executors.newFixedThreadPool(
                Math.max(1, helpers),
                Thread.ofPlatform().name("chestnut-embedder-", 1).daemon().factory());
    }

    /** Returns when no job is running. After a failure, which is thrown, no more are begun. */
    <T> void forEach(List<T> jobs, Consumer<T> action) {
        AtomicInteger next = new AtomicInteger();
        CountDownLatch unfinished = new CountDownLatch(jobs.size());
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Runnable work = () -> {
            for (int job = next.getAndIncrement(); job < jobs.size(); job = next.getAndIncrement()) {
                try {
                    if (failure.get() == null) {
                        action.accept(jobs.get(job));
                    }
                } catch (RuntimeException | Error e) {
                    failure.compareAndSet(null, e);
                } finally {
                    unfinished.countDown();
                }
            }
        };
        for (int i = 0; i < Math.min(helpers, jobs.size() - 1); i++) {
            pool.execute(work);
        }
        work.run();
        Uninterruptibles.awaitUninterruptibly(unfinished);
        if (failure.get() instanceof RuntimeException e) {
            throw e;
        }
        if (failure.get() instanceof Error e) {
            throw e;
        }
    }

    @Override
    public void close() {
        pool.shutdown();
    }
}
