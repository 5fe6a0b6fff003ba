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
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.codecs.Codec;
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
    private final LoadingCache<Path, LastCommit> commits;
    private final @Nullable Writers writers;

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
                ? new Writers(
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

    List<IndexValue> missing(String name, Collection<IndexValue> values) {
        List<IndexValue> known = writers == null ? null : writers.ask(root.resolve(name), open -> open.missing(values));
        return known != null ? known : read(name, reader -> missingFrom(reader, values));
    }

    /** As {@link #missing}, slower for each value, but it never queues behind a batch being written. */
    List<IndexValue> missingMeanwhile(String name, Collection<IndexValue> values) {
        return meanwhile(name, writer -> writer.missingMeanwhile(values), reader -> missingFrom(reader, values));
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
                throw Failures.in(root.resolve(name), e);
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
        IndexReader reader =
                guarded(name, () -> commits.getUnchecked(root.resolve(name)).acquire());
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
        Writers open = writers();
        if (!values.isEmpty() && Files.exists(root.resolve(name))) {
            open.write(root.resolve(name), writer -> writer.remove(values));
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
            if (Failures.isDamage(Failures.causeOf(e))) {
                return false;
            }
            throw e;
        }
    }

    /** The folder goes by one rename, so that neither a reader nor a crash finds half of it. */
    void drop(String name) {
        Path folder = root.resolve(name);
        Path dropped = root.resolve(name + ".dropped");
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

    private Writers writers() {
        if (writers == null) {
            throw new ChestnutException(ErrorCode.FORBIDDEN, "The search index in " + root + " is open only to read.");
        }
        return writers;
    }

    private <T> T guarded(String name, IOSupplier<T> action) {
        try {
            return action.get();
        } catch (IOException | RuntimeException e) {
            throw Failures.in(root.resolve(name), e);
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
