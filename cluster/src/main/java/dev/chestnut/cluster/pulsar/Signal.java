package dev.chestnut.cluster.pulsar;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.time.Duration;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Wakes those who poll the ledger when a worker in this process has changed it. */
final class Signal {
    private final Phaser changes = new Phaser(1);

    synchronized void signal() {
        changes.arrive();
    }

    /** To be taken before a look at the ledger, and given to {@link #awaitAfter}. */
    int moment() {
        return changes.getPhase();
    }

    void awaitAfter(int moment, Duration atMost) {
        try {
            changes.awaitAdvanceInterruptibly(moment, atMost.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException nothingHere) {
            // A worker elsewhere may have changed it.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ChestnutException(ErrorCode.UNAVAILABLE, "The wait for the workers was interrupted.", e);
        }
    }
}
