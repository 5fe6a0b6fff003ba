package dev.chestnut.local.lucene;

import com.google.common.util.concurrent.UncheckedExecutionException;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.chestnut.core.spi.SpellingIndex;
import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.lucene.index.IndexWriter;
import org.jspecify.annotations.Nullable;

/** The spelled values that Lucene doesn't have yet: a segment that is filling, and at most one that is being written. */
final class SpellingBuffer {
    private final IndexWriter writer;
    private @Nullable SpelledValues filling;
    private @Nullable FutureTask<?> writing;

    SpellingBuffer(IndexWriter writer) {
        this.writer = writer;
    }

    /** The value must be new. */
    void add(SpellingIndex.Entry entry, StoredValue value) {
        if (filling == null) {
            filling = new SpelledValues();
        }
        filling.add(value, entry.value().index(), entry.terms());
    }

    /** Leaves out the segment that is being written, which is smaller and soon gone. */
    long heapBytes() {
        return filling == null ? 0 : filling.heapBytes();
    }

    /** The keys of the segment that is filling. */
    KeySet keys() {
        KeySet keys = new KeySet();
        if (filling != null) {
            filling.keys().forEach(keys::add);
        }
        return keys;
    }

    /** Has another thread write the segment that was filling, once the one before it is written. */
    void startWriting() throws IOException {
        awaitWritten();
        SpelledValues full = filling;
        if (full != null) {
            filling = null;
            writing = new FutureTask<>(() -> writer.addIndexes(full.asSegment()));
            Thread.ofPlatform().name("chestnut-segment").daemon().start(writing);
        }
    }

    void awaitWritten() throws IOException {
        FutureTask<?> begun = writing;
        writing = null;
        try {
            if (begun != null) {
                Uninterruptibles.getUninterruptibly(begun);
            }
        } catch (ExecutionException e) {
            // The segment is lost, whatever the cause, so this must be a failure that ends the writer.
            throw new UncheckedExecutionException(e.getCause());
        }
    }

    void writeAll() throws IOException {
        startWriting();
        awaitWritten();
    }
}
