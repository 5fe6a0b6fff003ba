package dev.chestnut.server.trustgraph;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The messages of one import that are read and not yet stored, in a temporary file.
 *
 * <p>A client that runs ahead is slowed, so that its rows are stored by the time it has closed. But it is never slowed
 * below a megabyte a second: it waits ten seconds for its close to be answered, and what is still in its send buffer
 * when it gives up may be lost.
 */
final class Backlog implements Closeable {
    private static final int BATCH_BYTES = 1 << 20;
    private static final long NANOS_PER_BYTE = 1000;
    /** Shorter waits overshoot, so they are saved up. */
    private static final long SHORTEST_WAIT = TimeUnit.MILLISECONDS.toNanos(20);

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final long maxBytes;
    private final Path path;
    private final RandomAccessFile file;
    private long taken;
    private long added;
    private long waitOwed;
    private boolean ended;

    /** Once the file has {@code maxBytes}, the client waits until all of it is stored. */
    Backlog(long maxBytes) throws IOException {
        this.maxBytes = maxBytes;
        this.path = Files.createTempFile("chestnut-import", null);
        this.file = new RandomAccessFile(path.toFile(), "rw");
        // Where an open file can be deleted, no crash leaves it behind.
        path.toFile().delete();
    }

    /** Adds a message, and waits if the client is ahead. False, with nothing added, after the end. */
    boolean add(String message) throws IOException, InterruptedException {
        byte[] text = message.getBytes(UTF_8);
        byte[] entry = ByteBuffer.allocate(Integer.BYTES + text.length)
                .putInt(text.length)
                .put(text)
                .array();
        lock.lock();
        try {
            if (ended) {
                return false;
            }
            file.seek(added);
            file.write(entry);
            added += entry.length;
            changed.signalAll();
            slowDown(entry.length);
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** The oldest messages, about a megabyte at most. Empty if none came in time, or before the end. */
    List<String> take(Duration patience) throws IOException, InterruptedException {
        lock.lock();
        try {
            long nanos = patience.toNanos();
            while (taken == added && !ended && nanos > 0) {
                nanos = changed.awaitNanos(nanos);
            }
            List<String> messages = new ArrayList<>();
            file.seek(taken);
            for (long enough = Math.min(added, taken + BATCH_BYTES); taken < enough; ) {
                byte[] text = new byte[file.readInt()];
                file.readFully(text);
                taken += Integer.BYTES + text.length;
                messages.add(new String(text, UTF_8));
            }
            if (taken == added) {
                taken = 0;
                added = 0;
            }
            changed.signalAll();
            return messages;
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
            return ended && taken == added;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void close() throws IOException {
        end();
        file.close();
        Files.deleteIfExists(path);
    }

    private void slowDown(int bytes) throws InterruptedException {
        waitOwed = isAhead() ? waitOwed + bytes * NANOS_PER_BYTE : 0;
        if (waitOwed >= SHORTEST_WAIT) {
            while (isAhead() && waitOwed > 0) {
                waitOwed = changed.awaitNanos(waitOwed);
            }
        }
        while (added >= maxBytes && !ended) {
            changed.await();
        }
    }

    private boolean isAhead() {
        return added - taken >= BATCH_BYTES && !ended;
    }
}
