package dev.chestnut.local.lucene;

import com.google.common.util.concurrent.Striped;
import dev.chestnut.api.ChestnutException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IORunnable;
import org.jspecify.annotations.Nullable;

/**
 * The open writers. However many folders are written, only the few most recent keep one, and their buffers share one
 * allowance of heap, besides a full segment that each may still be writing. Each folder is written by one thread at a time.
 */
final class OpenWriters {
    static final int MAX_OPEN = 8;

    private final Supplier<Codec> codec;
    private final long allowance;
    private final Consumer<Path> committed;
    private final Striped<Lock> locks = Striped.lazyWeakLock(1 << 30);

    /** Least recently used first. */
    private final Map<Path, ValueWriter> open = Collections.synchronizedMap(new LinkedHashMap<>(16, 0.75f, true));

    /** Folders whose writer failed and took uncommitted values with it. Their next flush must not claim success. */
    private final Map<Path, ChestnutException> losses = new ConcurrentHashMap<>();

    private volatile boolean closed;

    /** @param committed told of each folder that may have a new commit */
    OpenWriters(Supplier<Codec> codec, long allowance, Consumer<Path> committed) {
        this.codec = codec;
        this.allowance = allowance;
        this.committed = committed;
    }

    /** Opens the folder's writer if need be. A {@code ChestnutException} from the change must precede any write. */
    void write(Path folder, IOConsumer<ValueWriter> change) {
        locked(folder, () -> {
            if (closed) {
                throw LuceneFailures.in(folder, new IOException("it is closed"));
            }
            ValueWriter writer = open.get(folder);
            if (writer == null) {
                writer = new ValueWriter(folder, codec.get(), allowance);
                open.put(folder, writer);
            }
            change.accept(writer);
            if (writer.bufferedBytes() > allowance / MAX_OPEN && bufferedBytes() > allowance) {
                writer.spill();
            }
        });
        closeEldest();
    }

    /** The folder's writer, unlocked: only for those of its methods that any thread may call. */
    @Nullable
    ValueWriter peek(Path folder) {
        return open.get(folder);
    }

    void flush(Path folder) {
        locked(folder, () -> {
            ValueWriter writer = open.get(folder);
            if (writer != null) {
                writer.commit();
                committed.accept(folder);
            }
        });
        ChestnutException loss = losses.remove(folder);
        if (loss != null) {
            throw new ChestnutException(loss.code(), String.valueOf(loss.getMessage()), loss);
        }
    }

    /** Throws away what is uncommitted, and keeps writers out while the folder is deleted. */
    void discard(Path folder, IORunnable delete) {
        locked(folder, () -> {
            abandon(folder);
            losses.remove(folder);
            delete.run();
        });
    }

    /** Commits every writer, even if one fails. */
    void close() {
        closed = true;
        ChestnutException failure = null;
        for (Path folder : folders()) {
            try {
                locked(folder, () -> finish(folder));
            } catch (ChestnutException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private void closeEldest() {
        for (Path folder : folders()) {
            Lock lock = locks.get(folder);
            if (open.size() > MAX_OPEN && lock.tryLock()) {
                try {
                    finish(folder);
                } catch (IOException | RuntimeException | OutOfMemoryError e) {
                    // This is no fault of the folder being written. The failed one's next flush reports it.
                    losses.put(folder, fail(folder, e));
                } finally {
                    lock.unlock();
                }
            }
        }
    }

    private void finish(Path folder) throws IOException {
        ValueWriter writer = open.get(folder);
        if (writer != null) {
            writer.finish();
            committed.accept(folder);
            abandon(folder);
        }
    }

    private boolean abandon(Path folder) {
        ValueWriter writer = open.remove(folder);
        if (writer != null) {
            writer.abandon();
            committed.accept(folder);
        }
        return writer != null;
    }

    private void locked(Path folder, IORunnable action) {
        Lock lock = locks.get(folder);
        lock.lock();
        try {
            action.run();
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            throw fail(folder, e);
        } finally {
            lock.unlock();
        }
    }

    /** A writer that has failed is replaced on the next write, so a full disk needs no restart once it has room. */
    private ChestnutException fail(Path folder, Throwable cause) {
        ChestnutException failure = LuceneFailures.in(folder, cause);
        if (!(cause instanceof ChestnutException) && abandon(folder)) {
            losses.put(folder, failure);
        }
        return failure;
    }

    private List<Path> folders() {
        synchronized (open) {
            return List.copyOf(open.keySet());
        }
    }

    private long bufferedBytes() {
        synchronized (open) {
            return open.values().stream().mapToLong(ValueWriter::bufferedBytes).sum();
        }
    }
}
