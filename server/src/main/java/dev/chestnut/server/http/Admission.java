package dev.chestnut.server.http;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.util.concurrent.TimeUnit;

/** Counts the requests in flight, so as to refuse too many and to finish before stopping. */
public final class Admission {
    private final ServerLimits limits;
    private int inFlight;
    private int held;
    private boolean stopping;

    public Admission(ServerLimits limits) {
        this.limits = limits;
    }

    /** A place for one request, or a refusal that asks the caller to come back. */
    public synchronized Ticket admit() {
        refuseIfFull();
        inFlight++;
        return new Ticket(false);
    }

    /** Makes a stopping server wait for an import, which may last for hours and so takes no request's place. */
    public synchronized Ticket hold() {
        inFlight++;
        held++;
        return new Ticket(true);
    }

    public synchronized void refuseIfFull() {
        refuseIfStopping();
        if (inFlight - held >= limits.requests()) {
            throw busy();
        }
    }

    public synchronized void refuseIfStopping() {
        if (stopping) {
            throw new ChestnutException(ErrorCode.UNAVAILABLE, "The server is stopping. Try again once it is back.");
        }
    }

    public synchronized boolean isStopping() {
        return stopping;
    }

    synchronized int inFlight() {
        return inFlight;
    }

    /** Refuses all from now on, waits for the requests in flight, and returns how many did not finish in time. */
    public synchronized int drain() {
        stopping = true;
        long deadline = System.nanoTime() + limits.drain().toNanos();
        try {
            while (inFlight > 0 && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return inFlight;
    }

    public static ChestnutException busy() {
        return new ChestnutException(ErrorCode.UNAVAILABLE, "The server is busy. Try again in a moment.");
    }

    /** One request's place. Close it once. */
    public final class Ticket implements AutoCloseable {
        private final boolean isHeld;

        private Ticket(boolean isHeld) {
            this.isHeld = isHeld;
        }

        @Override
        public void close() {
            synchronized (Admission.this) {
                inFlight--;
                held -= isHeld ? 1 : 0;
                if (stopping) {
                    Admission.this.notifyAll();
                }
            }
        }
    }
}
