package dev.chestnut.local.lucene;

import dev.chestnut.core.table.IndexValue;
import java.io.IOException;
import java.lang.ref.SoftReference;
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
import org.apache.lucene.index.Term;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Writes one folder, and keeps each value in it once. For one thread at a time. */
final class ValueWriter {
    private static final int BYTES_PER_BUFFERED_KEY = 80;

    /** Seeking this share of the keys costs about as much as reading them all into a filter. */
    private static final int KEYS_READ_PER_SEEK = 32;

    /** A merge that takes longer is given up, and begun again by a later writer. */
    private static final Duration MERGE_GRACE = Duration.ofSeconds(10);

    private final Directory directory;
    private final ConcurrentMergeScheduler merges = new QuietMerges();
    private final IndexWriter writer;

    /** Between them, these two know every value. */
    private DirectoryReader spilled;

    private Set<StoredValue.Key> buffered = new HashSet<>();
    private SoftReference<@Nullable KeyFilter> filter = new SoftReference<>(null);
    private long lookups;
    private volatile long bufferedBytes;

    /** A failed merge closes the writer, so the next call reports it. Lucene would print it as well. */
    private static final class QuietMerges extends ConcurrentMergeScheduler {
        @Override
        protected void handleMergeException(Throwable cause) {}
    }

    ValueWriter(Path folder, Codec codec, long maxBufferedBytes) throws IOException {
        directory = FSDirectory.open(folder);
        IndexWriter opened = null;
        try {
            opened = new IndexWriter(
                    directory,
                    new IndexWriterConfig()
                            .setCodec(codec)
                            .setMergeScheduler(merges)
                            .setRAMBufferSizeMB(maxBufferedBytes / (double) (1 << 20))
                            .setMaxFullFlushMergeWaitMillis(0)
                            .setCommitOnClose(false));
            spilled = DirectoryReader.open(opened);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(opened, directory);
            throw e;
        }
        writer = opened;
    }

    List<IndexValue> missing(Collection<IndexValue> values) throws IOException {
        Presence presence = new Presence(values.size());
        List<IndexValue> missing = new ArrayList<>();
        for (IndexValue value : values) {
            if (!presence.holds(StoredValue.of(value).key())) {
                missing.add(value);
            }
        }
        return missing;
    }

    /** Adds those entries whose values are new. */
    <E> void add(List<E> entries, Function<E, IndexValue> valueOf, Function<E, List<IndexableField>> fieldsOf)
            throws IOException {
        Presence presence = new Presence(entries.size());
        for (E entry : entries) {
            StoredValue value = StoredValue.of(valueOf.apply(entry));
            if (!presence.holds(value.key())) {
                List<IndexableField> fields = new ArrayList<>(4);
                fields.add(new StringField(StoredValue.KEY_FIELD, value.key().term(), Field.Store.NO));
                fields.add(new BinaryDocValuesField(StoredValue.VALUE_FIELD, value.bytes()));
                fields.addAll(fieldsOf.apply(entry));
                writer.addDocument(fields);
                presence.add(value.key());
            }
        }
        bufferedBytes = writer.ramBytesUsed() + (long) buffered.size() * BYTES_PER_BUFFERED_KEY;
    }

    void remove(Collection<IndexValue> values) throws IOException {
        writer.deleteDocuments(values.stream()
                .map(value -> new Term(
                        StoredValue.KEY_FIELD, StoredValue.of(value).key().term()))
                .toArray(Term[]::new));
        spill();
    }

    /** The value of a setting that is kept with the index, and that the first proposal fixes for good. */
    String settle(String setting, String proposal) {
        Map<String, String> settings = new HashMap<>();
        writer.getLiveCommitData().forEach(entry -> settings.put(entry.getKey(), entry.getValue()));
        String settled = settings.putIfAbsent(setting, proposal);
        if (settled != null) {
            return settled;
        }
        writer.setLiveCommitData(settings.entrySet());
        return proposal;
    }

    /** May be read from any thread. */
    long bufferedBytes() {
        return bufferedBytes;
    }

    /** Frees the heap that added values take, without the cost of making them durable. */
    void spill() throws IOException {
        DirectoryReader newer = DirectoryReader.openIfChanged(spilled);
        if (newer != null) {
            spilled.close();
            spilled = newer;
        }
        buffered = new HashSet<>();
        bufferedBytes = 0;
    }

    void commit() throws IOException {
        spill();
        writer.commit();
    }

    /** Commits, and gives merges a while to finish. */
    void finish() throws IOException {
        commit();
        try {
            Thread.ofPlatform().daemon().start(merges::sync).join(MERGE_GRACE);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return;
        }
        writer.commit();
    }

    /** Closes the writer, and forgets what was not committed. */
    void abandon() {
        IOUtils.closeWhileHandlingException(spilled, writer, directory);
    }

    /** Answers, during one call, which keys are stored. */
    private final class Presence {
        private final KeyLookup stored = new KeyLookup(spilled);
        private @Nullable KeyFilter known = filter.get();

        Presence(int keys) throws IOException {
            lookups += keys;
            long count = (long) spilled.maxDoc() + buffered.size();
            if (known == null ? lookups > count / KEYS_READ_PER_SEEK : known.isOutgrown()) {
                known = new KeyFilter(spilled, buffered, count + keys);
                filter = new SoftReference<>(known);
                lookups = 0;
            }
        }

        boolean holds(StoredValue.Key key) throws IOException {
            return (known == null || known.mayHold(key)) && (buffered.contains(key) || stored.find(key) != null);
        }

        void add(StoredValue.Key key) {
            buffered.add(key);
            if (known != null) {
                known.add(key);
            }
        }
    }
}
