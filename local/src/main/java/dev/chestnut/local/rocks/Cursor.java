package dev.chestnut.local.rocks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.AbstractIterator;
import com.google.errorprone.annotations.MustBeClosed;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Snapshot;

/** Walks a range of keys as they were when it was opened, and reads other keys as of that moment too. */
final class Cursor implements AutoCloseable {
    private final Database database;
    private final RocksDB db;
    private final boolean descending;
    private final Slice lower;
    private final Slice upper;
    private final @Nullable Snapshot ownSnapshot;
    private final ReadOptions options;
    private final RocksIterator iterator;
    private byte[] buffer = new byte[256];
    private boolean started;
    private boolean ended;
    private boolean closed;

    /** From {@code from} up to but not including {@code to}, or the reverse. Without a snapshot, it takes its own. */
    Cursor(Database database, @Nullable Snapshot snapshot, byte[] from, byte[] to, boolean descending) {
        this(database, snapshot, from, to, descending, true);
    }

    private Cursor(
            Database database,
            @Nullable Snapshot snapshot,
            byte[] from,
            byte[] to,
            boolean descending,
            boolean caches) {
        this.database = database;
        this.db = database.use(open -> open);
        this.descending = descending;
        this.ended = Arrays.compareUnsigned(from, to) >= 0;
        this.lower = new Slice(from);
        this.upper = new Slice(ended ? from : to);
        this.ownSnapshot = snapshot == null ? database.snapshot() : null;
        this.options = new ReadOptions()
                .setSnapshot(snapshot == null ? ownSnapshot : snapshot)
                .setFillCache(caches)
                .setIterateLowerBound(lower)
                .setIterateUpperBound(upper);
        this.iterator = db.newIterator(options);
    }

    static Cursor ascending(Database database, byte[] from, byte[] to) {
        return new Cursor(database, null, from, to, false);
    }

    /** For a long range that is read once. Putting its blocks in the cache would double the time, and push others out. */
    static Cursor uncached(Database database, @Nullable Snapshot snapshot, byte[] from, byte[] to) {
        return new Cursor(database, snapshot, from, to, false, false);
    }

    /** Moves to the first key, or the next. False at the end. */
    boolean advance() {
        if (ended) {
            return false;
        }
        if (started && descending) {
            iterator.prev();
        } else if (started) {
            iterator.next();
        } else if (descending) {
            iterator.seekToLast();
        } else {
            iterator.seekToFirst();
        }
        started = true;
        ended = !isAtKey();
        return !ended;
    }

    /** Whether any key in the range starts with a prefix. Not for use together with {@link #advance}. */
    boolean hasPrefix(byte[] prefix) {
        iterator.seek(prefix);
        return isAt(prefix);
    }

    /** Stops at each key with a prefix. Not for use together with {@link #advance}. */
    void forEachWithPrefix(byte[] prefix, Runnable visit) {
        for (iterator.seek(prefix); isAt(prefix); iterator.next()) {
            visit.run();
        }
    }

    private boolean isAt(byte[] prefix) {
        if (!isAtKey()) {
            return false;
        }
        byte[] key = iterator.key();
        return key.length >= prefix.length && Arrays.equals(key, 0, prefix.length, prefix, 0, prefix.length);
    }

    /** The key from an offset on, as text. */
    String keyFrom(int offset) {
        int length = copy(RocksIterator::key);
        return new String(buffer, offset, length - offset, UTF_8);
    }

    /** The value, in a buffer that the next call overwrites. That is quicker than having native code make an array. */
    ByteBuffer briefValue() {
        int length = copy(RocksIterator::value);
        return ByteBuffer.wrap(buffer, 0, length);
    }

    private int copy(ToIntBiFunction<RocksIterator, byte[]> into) {
        int length = into.applyAsInt(iterator, buffer);
        if (length > buffer.length) {
            buffer = new byte[length];
            return into.applyAsInt(iterator, buffer);
        }
        return length;
    }

    /** The last bytes of the key, as text. */
    String keyEnd(int length) {
        byte[] key = iterator.key();
        return new String(key, key.length - length, length, UTF_8);
    }

    byte[] key() {
        return iterator.key();
    }

    byte[] value() {
        return iterator.value();
    }

    byte @Nullable [] get(byte[] key) {
        try {
            return db.get(options, key);
        } catch (RocksDBException e) {
            throw database.failure(e);
        }
    }

    /** What {@code read} makes of each key in turn. Closing the stream closes the cursor. */
    @MustBeClosed
    <T> Stream<T> stream(Function<Cursor, T> read) {
        Iterator<T> items = new AbstractIterator<>() {
            @Override
            protected @Nullable T computeNext() {
                return advance() ? read.apply(Cursor.this) : endOfData();
            }
        };
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(items, Spliterator.ORDERED), false)
                .onClose(this::close);
    }

    private boolean isAtKey() {
        if (iterator.isValid()) {
            return true;
        }
        try {
            iterator.status();
            return false;
        } catch (RocksDBException e) {
            throw database.failure(e);
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            ended = true;
            try (lower;
                    upper;
                    options;
                    iterator) {
                database.release(ownSnapshot);
            }
        }
    }
}
