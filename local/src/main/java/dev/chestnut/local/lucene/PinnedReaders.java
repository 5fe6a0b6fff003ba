package dev.chestnut.local.lucene;

import com.google.common.base.Preconditions;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.core.spi.StoreView;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.util.IOFunction;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The readers of one view. Each folder's reader is acquired at its first use and kept, so that a query which needs none
 * opens none. It must still have every value that the view's rows hold. So a writer in this process pins it before it
 * removes any, and the removals of another process are noticed by their time. Safe for many threads.
 */
final class PinnedReaders implements AutoCloseable {
    private final ValueFolders folders;
    private final @Nullable Instant rowsAsOf;
    private final Map<String, IndexReader> readers = new HashMap<>();
    private boolean closed;

    /** @param rowsAsOf if another process writes, a time before which the view has every write */
    PinnedReaders(ValueFolders folders, @Nullable Instant rowsAsOf) {
        this.folders = folders;
        this.rowsAsOf = rowsAsOf;
    }

    <T> T read(String name, IOFunction<IndexReader, T> reading) {
        IndexReader reader;
        synchronized (this) {
            reader = readers.containsKey(name) ? readers.get(name) : acquire(name);
            reader.incRef();
        }
        try {
            return folders.guarded(name, () -> reading.apply(reader));
        } finally {
            IOUtils.closeWhileHandlingException(reader::decRef);
        }
    }

    synchronized void pin(String name) {
        try {
            if (!closed && !readers.containsKey(name)) {
                acquire(name);
            }
        } catch (ChestnutException damaged) {
            // Whoever needs the index meets the same failure, and reports it.
        }
    }

    @CanIgnoreReturnValue
    private IndexReader acquire(String name) {
        Preconditions.checkState(!closed, "The view has been closed");
        IndexReader reader = folders.acquire(name);
        try {
            if (rowsAsOf != null) {
                Instant removed = folders.lastRemoval(name, reader);
                // A time in the future means that the clock has been set back since.
                if (removed.isAfter(rowsAsOf) && !removed.isAfter(Instant.now())) {
                    throw new StoreView.StaleException();
                }
            }
        } catch (RuntimeException e) {
            IOUtils.closeWhileHandlingException(reader::decRef);
            throw e;
        }
        readers.put(name, reader);
        return reader;
    }

    @Override
    public synchronized void close() {
        closed = true;
        folders.forget(this);
        readers.values().forEach(reader -> IOUtils.closeWhileHandlingException(reader::decRef));
        readers.clear();
    }
}
