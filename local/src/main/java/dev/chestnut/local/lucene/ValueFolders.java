package dev.chestnut.local.lucene;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.cache.RemovalListener;
import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.table.IndexValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiBits;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOFunction;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Sets of values, each a Lucene index in a named folder: all that spelling and vectors have in common. */
final class ValueFolders implements AutoCloseable {
    private static final String LAST_REMOVAL = "last removal";
    private static final int MAX_OPEN_READERS = 128;

    /** Held here, since a logger that is collected forgets its level. */
    private static final Logger LUCENE_LOG = Logger.getLogger("org.apache.lucene");

    static {
        // Lucene tells standard error which vector instructions it found. An application's own level stands.
        if (LUCENE_LOG.getLevel() == null) {
            LUCENE_LOG.setLevel(Level.OFF);
        }
    }

    private final Path root;
    private final Set<PinnedReaders> views = ConcurrentHashMap.newKeySet();
    private final LoadingCache<Path, LastCommit> commits;
    private final @Nullable OpenWriters writers;

    /**
     * @param codec not asked for until a write, since making one loads much of Lucene
     * @param writeBuffer the bytes of heap that unflushed values may take
     */
    ValueFolders(Path root, boolean writable, Supplier<Codec> codec, long writeBuffer) {
        RemovalListener<Path, LastCommit> closing =
                removal -> Objects.requireNonNull(removal.getValue()).close();
        this.root = root.toAbsolutePath();
        this.commits = CacheBuilder.newBuilder()
                .maximumSize(MAX_OPEN_READERS)
                .removalListener(closing)
                .build(CacheLoader.from(LastCommit::new));
        this.writers = writable
                ? new OpenWriters(
                        codec,
                        writeBuffer,
                        folder -> commits.getUnchecked(folder).markStale())
                : null;
    }

    static long defaultWriteBuffer() {
        return Math.clamp(Runtime.getRuntime().maxMemory() / 8, 8L << 20, 128L << 20);
    }

    /** Lets the next read of each folder see what another process has committed. */
    void catchUp() {
        commits.asMap().values().forEach(LastCommit::markStale);
    }

    PinnedReaders openReaders(@Nullable Instant rowsAsOf) {
        PinnedReaders readers = new PinnedReaders(this, rowsAsOf);
        views.add(readers);
        return readers;
    }

    void forget(PinnedReaders readers) {
        views.remove(readers);
    }

    /** A reader of the last commit, which the caller releases with {@code decRef}. */
    IndexReader acquire(String name) {
        return guarded(name, () -> commits.getUnchecked(root.resolve(name)).acquire());
    }

    /** When values were last removed from what a reader sees. If it has no folder, a drop changed the root's time. */
    Instant lastRemoval(String name, IndexReader reader) {
        if (!(reader instanceof DirectoryReader committed)) {
            return Instant.ofEpochMilli(root.toFile().lastModified());
        }
        String time =
                guarded(name, () -> committed.getIndexCommit().getUserData()).get(LAST_REMOVAL);
        return time == null ? Instant.EPOCH : Instant.parse(time);
    }

    /** Reads the last commit. */
    <T> T read(String name, IOFunction<IndexReader, T> reading) {
        return guarded(name, () -> {
            IndexReader reader = commits.getUnchecked(root.resolve(name)).acquire();
            try {
                return reading.apply(reader);
            } finally {
                reader.decRef();
            }
        });
    }

    static IndexValue valueAt(IndexReader reader, int doc) throws IOException {
        LeafReaderContext leaf = reader.leaves().get(ReaderUtil.subIndex(doc, reader.leaves()));
        return StoredValue.read(leaf.reader(), doc - leaf.docBase);
    }

    /** Those of the values that are not stored, flushed or not. It never waits for a batch that is being written. */
    List<IndexValue> missing(String name, Collection<IndexValue> values) {
        return meanwhile(name, writer -> writer.missing(values), reader -> missingFrom(reader, values));
    }

    /** Reads those of the values that are stored, flushed or not, and never queues behind a batch being written. */
    <T> Map<IndexValue, T> get(String name, Collection<IndexValue> values, KeyLookup.Reading<T> reading) {
        return meanwhile(
                name, writer -> writer.get(values, reading), reader -> new KeyLookup(reader).get(values, reading));
    }

    private <T> T meanwhile(String name, IOFunction<ValueWriter, T> ofWriter, IOFunction<IndexReader, T> ofCommit) {
        ValueWriter writer = writers == null ? null : writers.peek(root.resolve(name));
        if (writer != null) {
            try {
                return ofWriter.apply(writer);
            } catch (AlreadyClosedException closedMeanwhile) {
                // All that it kept is in the last commit.
            } catch (IOException | RuntimeException e) {
                throw LuceneFailures.in(root.resolve(name), e);
            }
        }
        return read(name, ofCommit);
    }

    private static List<IndexValue> missingFrom(IndexReader reader, Collection<IndexValue> values) throws IOException {
        KeyLookup stored = new KeyLookup(reader);
        List<IndexValue> missing = new ArrayList<>();
        for (IndexValue value : values) {
            if (stored.find(StoredValue.of(value).key()) == null) {
                missing.add(value);
            }
        }
        return missing;
    }

    @MustBeClosed
    Stream<IndexValue> values(String name) {
        IndexReader reader = acquire(name);
        // One flat range, since an iterator over a flatMap would buffer each segment whole.
        Bits live = MultiBits.getLiveDocs(reader);
        return IntStream.range(0, reader.maxDoc())
                .filter(doc -> live == null || live.get(doc))
                .mapToObj(doc -> guarded(name, () -> valueAt(reader, doc)))
                .onClose(() -> IOUtils.closeWhileHandlingException(reader::decRef));
    }

    long count(String name) {
        return read(name, IndexReader::numDocs);
    }

    void write(String name, IOConsumer<ValueWriter> change) {
        writers().write(root.resolve(name), change);
    }

    void remove(String name, Collection<IndexValue> values) {
        OpenWriters open = writers();
        if (!values.isEmpty() && Files.exists(root.resolve(name))) {
            views.forEach(view -> view.pin(name));
            open.write(root.resolve(name), writer -> {
                writer.set(LAST_REMOVAL, Instant.now().toString());
                writer.remove(values);
            });
        }
    }

    void flush(String name) {
        if (writers != null) {
            writers.flush(root.resolve(name));
        }
    }

    /** Reads the files afresh and checks their sums, since an open reader or writer would hide their loss. */
    boolean isIntact(String name) {
        Path folder = root.resolve(name);
        try {
            boolean inUse = count(name) > 0 || (writers != null && writers.peek(folder) != null);
            commits.invalidate(folder);
            return read(name, reader -> {
                for (LeafReaderContext leaf : reader.leaves()) {
                    leaf.reader().checkIntegrity();
                }
                return !inUse || Files.exists(folder);
            });
        } catch (ChestnutException e) {
            if (LuceneFailures.isDamage(LuceneFailures.causeOf(e))) {
                return false;
            }
            throw e;
        }
    }

    /** The folder goes by one rename, so that neither a reader nor a crash finds half of it. */
    void drop(String name) {
        Path folder = root.resolve(name);
        Path dropped = root.resolve(name + ".dropped");
        views.forEach(view -> view.pin(name));
        writers().discard(folder, () -> {
            IOUtils.rm(dropped);
            commits.invalidate(folder);
            if (Files.exists(folder)) {
                Files.move(folder, dropped, StandardCopyOption.ATOMIC_MOVE);
                IOUtils.fsync(root, true);
            }
            commits.invalidate(folder);
            IOUtils.rm(dropped);
        });
    }

    private OpenWriters writers() {
        if (writers == null) {
            throw new ChestnutException(ErrorCode.FORBIDDEN, "The search index in " + root + " is open only to read.");
        }
        return writers;
    }

    <T> T guarded(String name, IOSupplier<T> action) {
        try {
            return action.get();
        } catch (IOException | RuntimeException e) {
            throw LuceneFailures.in(root.resolve(name), e);
        }
    }

    @Override
    public void close() {
        try {
            if (writers != null) {
                writers.close();
            }
        } finally {
            commits.invalidateAll();
        }
    }
}
