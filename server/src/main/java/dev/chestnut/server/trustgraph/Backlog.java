package dev.chestnut.server.trustgraph;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.server.http.Spool;
import dev.chestnut.server.http.TemporaryFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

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
    private final TemporaryFile file;
    private final Deque<Batch> batches = new ArrayDeque<>();
    private long taken;
    private long added;
    private long waitLeft;
    private boolean ended;

    /** Messages that follow each other in the file, about a megabyte at most. */
    record Batch(long bytes, long weight) {}

    /** Once the file has {@code maxBytes}, the client waits until all of it is stored. */
    Backlog(long maxBytes) throws IOException {
        this.maxBytes = maxBytes;
        this.file = TemporaryFile.create();
    }

    /** Adds a message, and waits if the client is ahead. False, with nothing added, after the end. */
    boolean add(Spool message) throws IOException, InterruptedException {
        int size = Math.toIntExact(message.size());
        int bytes = Integer.BYTES + size;
        lock.lock();
        try {
            if (ended) {
                return false;
            }
            file.seek(added);
            file.write(ByteBuffer.allocate(Integer.BYTES).putInt(size).array());
            message.read().transferTo(Channels.newOutputStream(file.getChannel()));
            added += bytes;
            Batch last = !batches.isEmpty() && batches.getLast().bytes() < BATCH_BYTES
                    ? batches.removeLast()
                    : new Batch(0, 0);
            batches.addLast(new Batch(last.bytes() + bytes, last.weight() + message.weight()));
            changed.signalAll();
            slowDown(bytes);
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** The oldest batch, which must be taken before the next is asked for. Null if none came in time, or before the end. */
    @Nullable
    Batch next(Duration patience) throws InterruptedException {
        lock.lock();
        try {
            long nanos = patience.toNanos();
            while (batches.isEmpty() && !ended && nanos > 0) {
                nanos = changed.awaitNanos(nanos);
            }
            return batches.pollFirst();
        } finally {
            lock.unlock();
        }
    }

    List<String> take(Batch batch) throws IOException {
        lock.lock();
        try {
            List<String> messages = new ArrayList<>();
            file.seek(taken);
            for (long end = taken + batch.bytes(); taken < end; ) {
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
    }

    private void slowDown(int bytes) throws InterruptedException {
        waitLeft = isAhead() ? waitLeft + bytes * NANOS_PER_BYTE : 0;
        if (waitLeft >= SHORTEST_WAIT) {
            while (isAhead() && waitLeft > 0) {
                waitLeft = changed.awaitNanos(waitLeft);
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
