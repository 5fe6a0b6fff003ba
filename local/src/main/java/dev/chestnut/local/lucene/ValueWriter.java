package dev.chestnut.local.lucene;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import dev.chestnut.core.spi.SpellingIndex;
import dev.chestnut.core.table.IndexValue;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.ConcurrentMergeScheduler;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.MergePolicy;
import org.apache.lucene.index.ReaderManager;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TieredMergePolicy;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Writes one folder, and keeps each value in it once. For one thread at a time, except where a method says. */
final class ValueWriter {

    private static final int MAX_PACKED_MEGABYTES = 16;

    private static final Duration MIN_MERGE_WAIT = Duration.ofSeconds(1);
    private static final Duration MAX_MERGE_WAIT = Duration.ofSeconds(10);

    private final Directory directory;
    private final ConcurrentMergeScheduler merges = new QuietMerges();
    private final IndexWriter writer;
    private final SpellingBuffer spelled;
    private final ReaderManager readers;
    private final Stopwatch age = Stopwatch.createStarted();

    /** Every value is either in this reader or in {@link #buffered}. */
    private DirectoryReader spilled;

    private volatile KeySet buffered = new KeySet();
    private volatile Absent lastAbsent = new Absent(null, Set.of());
    private boolean removedSinceCommit;
    private volatile long bufferedBytes;

    /** Keys that a reader lacks. An add mostly follows {@link #missing}, and need not seek them in every segment again. */
    private record Absent(@Nullable DirectoryReader from, Set<StoredValue.Key> keys) {}

    /** A failed merge closes the writer, so the next call reports it. Lucene would print it as well. */
    private static final class QuietMerges extends ConcurrentMergeScheduler {
        @Override
        protected void handleMergeException(Throwable cause) {}
    }

    ValueWriter(Path folder, Codec codec, long maxBufferedBytes) throws IOException {
        directory = FSDirectory.open(folder);
        IndexWriter opened = null;
        try {
            boolean isNew = LastCommit.nameIn(folder) == null;
            opened = new IndexWriter(
                    directory,
                    new IndexWriterConfig()
                            .setCodec(codec)
                            .setMergeScheduler(merges)
                            .setMergePolicy(packingSmallSegments())
                            .setRAMBufferSizeMB(maxBufferedBytes / (double) (1 << 20))
                            .setMaxFullFlushMergeWaitMillis(0)
                            .setCommitOnClose(false));
            if (isNew) {
                // From here on, segments with no commit beside them mean damage.
                opened.commit();
            }
            readers = new ReaderManager(opened);
            spilled = readers.acquire();
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(opened, directory);
            throw e;
        }
        writer = opened;
        spelled = new SpellingBuffer(writer);
    }

    /** A segment that is packed into one file takes one sync in place of ten, but has to be copied. */
    private static MergePolicy packingSmallSegments() {
        MergePolicy policy = new TieredMergePolicy();
        policy.setNoCFSRatio(1);
        policy.setMaxCFSSegmentSizeMB(MAX_PACKED_MEGABYTES);
        return policy;
    }

    /** Reads those of the values that are stored, committed or not. Any thread may call this, even during an add. */
    <T> Map<IndexValue, T> get(Collection<IndexValue> values, KeyLookup.Reading<T> reading) throws IOException {
        // Taken before the reader, so that a spill in between hides nothing.
        KeySet unspilled = buffered;
        Map<IndexValue, T> found = getSpilled(values, reading);
        List<IndexValue> rest = values.stream()
                .filter(value -> !found.containsKey(value)
                        && unspilled.contains(StoredValue.of(value).key()))
                .toList();
        if (!rest.isEmpty()) {
            readers.maybeRefreshBlocking();
            found.putAll(getSpilled(rest, reading));
        }
        return found;
    }

    /** Those of the values that are not stored, committed or not. Any thread may call this, even during an add. */
    List<IndexValue> missing(Collection<IndexValue> values) throws IOException {
        KeySet unspilled = buffered;
        DirectoryReader reader = readers.acquire();
        try {
            KeyLookup stored = new KeyLookup(reader);
            Set<StoredValue.Key> absent = HashSet.newHashSet(values.size());
            List<IndexValue> missing = new ArrayList<>();
            for (IndexValue value : values) {
                StoredValue.Key key = StoredValue.of(value).key();
                if (!unspilled.contains(key) && stored.find(key) == null) {
                    absent.add(key);
                    missing.add(value);
                }
            }
            lastAbsent = new Absent(reader, absent);
            return missing;
        } finally {
            readers.release(reader);
        }
    }

    private <T> Map<IndexValue, T> getSpilled(Collection<IndexValue> values, KeyLookup.Reading<T> reading)
            throws IOException {
        DirectoryReader reader = readers.acquire();
        try {
            return new KeyLookup(reader).get(values, reading);
        } finally {
            readers.release(reader);
        }
    }

    /** Adds those values that are new, with their terms. */
    void addSpellings(List<SpellingIndex.Entry> entries) throws IOException {
        addNew(entries, SpellingIndex.Entry::value, spelled::add);
    }

    /** Adds those values that are new, each with one more field. */
    <E> void add(List<E> entries, Function<E, IndexValue> valueOf, Function<E, IndexableField> fieldOf)
            throws IOException {
        addNew(
                entries,
                valueOf,
                (entry, value) -> writer.addDocument(List.of(
                        new StringField(StoredValue.KEY_FIELD, value.key().term(), Field.Store.NO),
                        new BinaryDocValuesField(StoredValue.VALUE_FIELD, value.bytes()),
                        fieldOf.apply(entry))));
    }

    @FunctionalInterface
    private interface Adding<E> {
        void add(E entry, StoredValue value) throws IOException;
    }

    private <E> void addNew(List<E> entries, Function<E, IndexValue> valueOf, Adding<E> adding) throws IOException {
        KeyLookup stored = new KeyLookup(spilled);
        Absent known = lastAbsent;
        Set<StoredValue.Key> absent = spilled.equals(known.from()) ? known.keys() : Set.of();
        for (E entry : entries) {
            StoredValue value = StoredValue.of(valueOf.apply(entry));
            StoredValue.Key key = value.key();
            if (!buffered.contains(key) && (absent.contains(key) || stored.find(key) == null)) {
                adding.add(entry, value);
                buffered.add(key);
            }
        }
        bufferedBytes = writer.ramBytesUsed() + spelled.heapBytes() + buffered.heapBytes();
    }

    void remove(Collection<IndexValue> values) throws IOException {
        spelled.writeAll();
        writer.deleteDocuments(values.stream()
                .map(value -> new Term(
                        StoredValue.KEY_FIELD, StoredValue.of(value).key().term()))
                .toArray(Term[]::new));
        removedSinceCommit = true;
        spill();
    }

    /** The value of a setting that is kept with the index, and that the first proposal fixes for good. */
    String settle(String setting, String proposal) {
        if (!settings().containsKey(setting)) {
            set(setting, proposal);
        }
        return settings().getOrDefault(setting, proposal);
    }

    /** Keeps a setting with the index, from its next commit on. */
    void set(String setting, String value) {
        Map<String, String> settings = settings();
        settings.put(setting, value);
        writer.setLiveCommitData(settings.entrySet());
    }

    private Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>();
        writer.getLiveCommitData().forEach(entry -> settings.put(entry.getKey(), entry.getValue()));
        return settings;
    }

    /** May be read from any thread. */
    long bufferedBytes() {
        return bufferedBytes;
    }

    /** Frees the heap that added values take, without the cost of making them durable, and if it can, without a wait. */
    void spill() throws IOException {
        spelled.awaitWritten();
        readers.maybeRefreshBlocking();
        DirectoryReader older = spilled;
        spilled = readers.acquire();
        readers.release(older);
        buffered = spelled.keys();
        spelled.startWriting();
        bufferedBytes = buffered.heapBytes();
    }

    /** Removed values take up disk until a merge is committed, and no other commit may come, so this waits for it. */
    void commit() throws IOException {
        spelled.writeAll();
        spill();
        writer.commit();
        if (removedSinceCommit) {
            removedSinceCommit = false;
            commitMerges(MAX_MERGE_WAIT);
        }
    }

    /** Commits. A short job waits only briefly for merges: one that is given up is begun again by a later writer. */
    void finish() throws IOException {
        commit();
        commitMerges(Comparators.max(MIN_MERGE_WAIT, Comparators.min(age.elapsed(), MAX_MERGE_WAIT)));
    }

    private void commitMerges(Duration timeout) throws IOException {
        try {
            Thread.ofPlatform().daemon().start(merges::sync).join(timeout);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return;
        }
        spill();
        writer.commit();
    }

    /** Closes the writer, and forgets what was not committed. */
    void abandon() {
        IOUtils.closeWhileHandlingException(
                spelled::awaitWritten, () -> readers.release(spilled), readers, writer, directory);
    }
}
