package dev.chestnut.server.trustgraph;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** The messages of one import that are read and not yet stored. They wait as text, which is far smaller than rows. */
final class Backlog {
    private static final int MAX_SIZE = 2 << 20;

    record Message(int size, Supplier<ImportMessage> parse) {}

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final List<Message> waiting = new ArrayList<>();
    private long size;
    private boolean ended;

    /** Adds a message, then waits until there is room for the next. False, with nothing added, after the end. */
    boolean add(Message message) {
        lock.lock();
        try {
            if (ended) {
                return false;
            }
            waiting.add(message);
            size += Math.max(1, message.size());
            changed.signalAll();
            while (size >= MAX_SIZE && !ended) {
                changed.awaitUninterruptibly();
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Empty if nothing came in time, or before the end. */
    List<Message> takeAll(Duration patience) throws InterruptedException {
        lock.lock();
        try {
            long nanos = patience.toNanos();
            while (waiting.isEmpty() && !ended && nanos > 0) {
                nanos = changed.awaitNanos(nanos);
            }
            List<Message> taken = List.copyOf(waiting);
            waiting.clear();
            size = 0;
            changed.signalAll();
            return taken;
        } finally {
            lock.unlock();
        }
    }

    void end() {
        lock.lock();
        try {
            ended = true;
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    boolean isFinished() {
        lock.lock();
        try {
            return ended && waiting.isEmpty();
        } finally {
            lock.unlock();
        }
    }
}
