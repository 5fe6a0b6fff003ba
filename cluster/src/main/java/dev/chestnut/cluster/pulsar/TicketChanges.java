package dev.chestnut.cluster.pulsar;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.time.Duration;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Wakes the threads that poll for open tickets when a worker in this process has changed one. */
final class TicketChanges {
    private final Phaser changes = new Phaser(1);

    synchronized void signal() {
        changes.arrive();
    }

    /** Read this before reading the tickets, and pass it to {@link #awaitAfter}, so that no change is missed. */
    int version() {
        return changes.getPhase();
    }

    void awaitAfter(int version, Duration atMost) {
        try {
            changes.awaitAdvanceInterruptibly(version, atMost.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException nothingHere) {
            // A worker in another process may have changed a ticket, so the caller polls again anyway.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ChestnutException(ErrorCode.UNAVAILABLE, "The wait for the workers was interrupted.", e);
        }
    }
}
