package dev.chestnut.server.http;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.util.concurrent.TimeUnit;

/** Counts the requests in flight and the JSON that they hold, so as to refuse too much and to finish before stopping. */
public final class Admission {
    private final Limits limits;
    private final long maxBytes;
    private int inFlight;
    private int held;
    private long bytesHeld;
    private boolean stopping;

    public Admission(Limits limits) {
        this.limits = limits;
        this.maxBytes = Math.max(limits.jsonBytes(), Limits.jsonThatFitsTheHeap());
    }

    /** A place for one request, or a refusal that asks the caller to come back. */
    public synchronized Ticket admit(int jsonBytes) {
        refuseIfFull();
        Ticket ticket = new Ticket(false);
        ticket.reserve(jsonBytes);
        inFlight++;
        return ticket;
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
        private long bytes;

        private Ticket(boolean isHeld) {
            this.isHeld = isHeld;
        }

        /** Accounts for more JSON, unless other requests already hold too much. */
        void reserve(int more) {
            synchronized (Admission.this) {
                if (bytesHeld + more > maxBytes) {
                    throw busy();
                }
                bytes += more;
                bytesHeld += more;
            }
        }

        @Override
        public void close() {
            synchronized (Admission.this) {
                bytesHeld -= bytes;
                inFlight--;
                held -= isHeld ? 1 : 0;
                if (stopping) {
                    Admission.this.notifyAll();
                }
            }
        }
    }
}
