package dev.chestnut.cluster.coordination;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The clock that orders writes: the time in microseconds, but always past every version that any process has used. So
 * a write that starts after another has ended outranks it, however the servers' clocks differ.
 */
public final class VersionClock {
    private static final String SUBJECT = "versions";

    /** No write ends this soon after its version was published, so a burst of calls may share one reading. */
    private static final long FRESH_NANOS = 500_000;

    /** Processes whose clocks are all behind would otherwise count up in step, and hand out equal versions. */
    private static final int JITTER = 1000;

    private final SharedCounters counters;
    private final AtomicLong published = new AtomicLong();
    private final AtomicLong last = new AtomicLong();
    private volatile long readAt = System.nanoTime() - FRESH_NANOS;

    VersionClock(SharedCounters counters) {
        this.counters = counters;
    }

    public long next() {
        if (System.nanoTime() - readAt >= FRESH_NANOS) {
            published.accumulateAndGet(counters.mark(SUBJECT), Math::max);
            readAt = System.nanoTime();
        }
        long now = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
        long past = published.get() + 1 + ThreadLocalRandom.current().nextInt(JITTER);
        return last.updateAndGet(before -> Math.max(Math.max(now, past), before + 1));
    }

    /** Tells every process that a version is in use. */
    public void publish(long version) {
        if (version > published.get()) {
            counters.raise(SUBJECT, version);
            published.accumulateAndGet(version, Math::max);
        }
    }

    /** A version that every process's next one is above. */
    long published() {
        return published.get();
    }
}
