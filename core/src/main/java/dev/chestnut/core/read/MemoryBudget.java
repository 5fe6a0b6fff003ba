package dev.chestnut.core.read;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Shares the heap among the calls in flight, so that together they never exhaust it. Safe for many threads.
 *
 * <p>A call runs inside {@link #run}, and reserves from {@link #current()} as its data grows. A small amount is free,
 * so ordinary calls never wait. More comes from a common pool. A call that finds the pool full queues for the turn,
 * which one call has at a time, and which lets it grow to the limit for a single call. The call that has the turn
 * never waits for memory, so waiting can't deadlock, provided that nobody reserves while holding a lock that another
 * call needs.
 *
 * <p>Loads and downloads may last for hours. So that queries don't wait that long, such {@linkplain #runLong long
 * calls} leave a part of the pool alone, and have a turn of their own for moderate amounts.
 */
public final class MemoryBudget {
    /** The budget of this process. Every {@code Chestnut} in it shares one heap, and so one budget. */
    public static final MemoryBudget HEAP =
            new MemoryBudget(Runtime.getRuntime().maxMemory());

    /** About what an idle server holds, which matters only in a very small heap. */
    private static final long IDLE_BYTES = 32 << 20;

    private static final ThreadLocal<@Nullable Reservation> CURRENT = new ThreadLocal<>();

    private final long freeBytes;
    private final long poolBytes;
    private final long callLimit;
    // The head of each queue has that turn.
    private final Deque<Reservation> turn = new ArrayDeque<>();
    private final Deque<Reservation> longTurn = new ArrayDeque<>();
    private long pooled;
    private long cached;

    /** What these shares leave of the heap is for the stores' buffers and for the collector. */
    public MemoryBudget(long heapBytes) {
        this.freeBytes = heapBytes / 2048;
        this.poolBytes = heapBytes / 6;
        this.callLimit = Math.clamp((heapBytes - IDLE_BYTES) / 4 * 3, heapBytes / 5 * 2, heapBytes / 5 * 3);
    }

    /**
     * The reservation of the call that this thread is running. Threads that help with a call must be handed it. Outside
     * any call, as in background work, it is one that never waits or refuses.
     */
    public static Reservation current() {
        Reservation current = CURRENT.get();
        return current != null ? current : new MemoryBudget(Long.MAX_VALUE).new Reservation();
    }

    /** Runs a call, and then releases all that it reserved. A call inside another shares the outer one's reservation. */
    public <T> T run(Supplier<T> call) {
        if (CURRENT.get() != null) {
            return call.get();
        }
        Reservation reservation = new Reservation();
        CURRENT.set(reservation);
        try {
            return call.get();
        } finally {
            CURRENT.remove();
            reservation.close();
        }
    }

    /** As {@link #run}, for a call whose length depends on a file or on how fast a client reads. */
    public <T> T runLong(Supplier<T> call) {
        return run(() -> {
            current().isLong = true;
            return call.get();
        });
    }

    /** Runs a part of a call that holds a lock, and so must not wait for memory. What it uses is not counted. */
    public static <T> T withoutWaiting(Supplier<T> part) {
        Reservation outer = CURRENT.get();
        CURRENT.remove();
        try {
            return part.get();
        } finally {
            CURRENT.set(outer);
        }
    }

    /**
     * Reserves memory for a cache, which outlives any call, if there is room now. It never waits. Caches may take half of
     * the pool in all, and give it back with {@link #releaseFromCache}.
     */
    public synchronized boolean tryReserveForCache(long bytes) {
        // The current call made what is to be kept, so its own share covers the same bytes.
        if (cached + bytes > cacheLimit() || pooled - current().share + bytes > poolBytes) {
            return false;
        }
        cached += bytes;
        pooled += bytes;
        return true;
    }

    /** The most that caches may hold together. */
    public long cacheLimit() {
        return poolBytes / 2;
    }

    public synchronized void releaseFromCache(long bytes) {
        cached -= bytes;
        pooled -= bytes;
        notifyAll();
    }

    /** The memory of one call. Safe for many threads, of which one at a time may reserve. */
    public final class Reservation {
        private volatile boolean isLong;
        private long reserved;
        private long expected;
        /** How much of the pool this call holds. */
        private long share;

        private long waitedNanos;

        private Reservation() {}

        /**
         * Takes more memory, and waits for it if need be.
         *
         * @throws ChestnutException {@code LIMIT_EXCEEDED} if the call has then reserved more than any one call may
         */
        public void reserve(long bytes) {
            synchronized (MemoryBudget.this) {
                if (reserved + bytes > callLimit) {
                    throw new ChestnutException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "This needs more than the " + (callLimit >> 20) + " MB of memory that one call may use."
                                    + " Ask for fewer rows or fields at a time, page with \"limit\" and \"after\", export"
                                    + " the rows, or give Java a larger heap.");
                }
                resize(reserved + bytes, expected);
            }
        }

        /** Reserves the {@link Footprint} of a value that has just been made, and returns the value. */
        public <T> T reserveFor(T value) {
            reserve(Footprint.of(value));
            return value;
        }

        /** Gives back memory that was reserved. */
        public void release(long bytes) {
            synchronized (MemoryBudget.this) {
                resize(reserved - bytes, expected);
            }
        }

        /**
         * Makes room for working memory whose size is only a guess. It waits as {@link #reserve} does, but a guess is no
         * reason to refuse. Guesses don't add up: the call keeps room for its largest until it ends.
         */
        public void expect(long bytes) {
            synchronized (MemoryBudget.this) {
                resize(reserved, Math.max(expected, bytes));
            }
        }

        /** What {@link #reserve} has taken and {@link #release} has not given back. */
        public long reserved() {
            synchronized (MemoryBudget.this) {
                return reserved;
            }
        }

        /** The most that this call may reserve. */
        public long limit() {
            return callLimit;
        }

        /** How long this call has waited for memory, which a time limit should not count. */
        public long waitedNanos() {
            synchronized (MemoryBudget.this) {
                return waitedNanos;
            }
        }

        private void resize(long newReserved, long newExpected) {
            long total = newReserved + newExpected;
            if (total > freeBytes && total > share && turn.peek() != this && !fitsPool(total)) {
                awaitRoom(total, isLong && total <= poolBytes / 2 ? longTurn : turn);
            }
            reserved = newReserved;
            expected = newExpected;
            setShare(total <= freeBytes || turn.peek() == this ? 0 : total);
        }

        private boolean fitsPool(long total) {
            return pooled - share + total <= (isLong ? poolBytes / 4 * 3 : poolBytes);
        }

        /** Returns with the queue's turn, or once the pool has room. */
        private void awaitRoom(long total, Deque<Reservation> queue) {
            if (queue.peek() == this) {
                return;
            }
            queue.add(this);
            try {
                while (queue.peek() != this && !fitsPool(total)) {
                    long start = System.nanoTime();
                    MemoryBudget.this.wait();
                    waitedNanos += System.nanoTime() - start;
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new ChestnutException(ErrorCode.UNAVAILABLE, "The call was interrupted.", e);
            } finally {
                if (queue.peek() != this) {
                    queue.remove(this);
                }
            }
        }

        private void setShare(long newShare) {
            if (newShare < share) {
                MemoryBudget.this.notifyAll();
            }
            pooled += newShare - share;
            share = newShare;
        }

        private void close() {
            synchronized (MemoryBudget.this) {
                setShare(0);
                boolean hadTurn = turn.remove(this);
                if (longTurn.remove(this) || hadTurn) {
                    MemoryBudget.this.notifyAll();
                }
            }
        }
    }
}
