package dev.chestnut.local.rocks;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.io.Closeable;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.DBOptions;
import org.rocksdb.Env;
import org.rocksdb.EnvOptions;
import org.rocksdb.FlushOptions;
import org.rocksdb.HyperClockCache;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.IngestExternalFileOptions;
import org.rocksdb.Logger;
import org.rocksdb.MutableColumnFamilyOptions;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksMemEnv;
import org.rocksdb.Snapshot;
import org.rocksdb.SstFileWriter;
import org.rocksdb.Status;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/**
 * The open RocksDB: the writer's, or a follower's secondary instance. A follower is opened again when the files change,
 * and not caught up, because a restore may have replaced them all.
 */
public final class Database implements Closeable {
    private static final long WRITE_BUFFER_BYTES = 48L << 20;
    private static final long ARENA_BLOCK_BYTES = 1L << 20;

    /** After a full disk, RocksDB takes writes again once this much is free. */
    private static final long ROOM_TO_RESUME_BYTES = 2L << 20;

    private static final long CACHE_BYTES = 128L << 20;
    private static final long COPIED_FILE_BYTES = 64L << 20;
    private static final int BLOOM_BITS_PER_KEY = 10;
    private static final int USUAL_UNMERGED_FILES = 4;
    private static final int UNMERGED_FILES_IN_BULK = 14;
    private static final int OPEN_ATTEMPTS = 200;

    static {
        RocksDB.loadLibrary();
    }

    private final Path folder;
    private final boolean writable;
    private final Cache cache = new HyperClockCache(
            CACHE_BYTES, /* estimatedEntryCharge= */ 0, /* numShardBits= */ -1, /* strictCapacityLimit= */ false);
    private final BloomFilter bloom = new BloomFilter(BLOOM_BITS_PER_KEY);
    private final Options options;
    private final WriteOptions unsynced = new WriteOptions();
    private final WriteOptions probing = new WriteOptions().setDisableWAL(true).setNoSlowdown(true);
    private final ReentrantReadWriteLock inUse = new ReentrantReadWriteLock();
    private final ReadOptions latest = new ReadOptions();

    /** A secondary instance that is given no logger makes a log file, and a follower must create nothing. */
    private final Logger silence = new Logger(InfoLogLevel.HEADER_LEVEL) {
        @Override
        protected void log(InfoLogLevel level, String message) {}
    };

    private volatile Instant lastUpToDate = Instant.now();
    private final AtomicLong openings = new AtomicLong();
    private volatile Opened opened;
    private boolean inBulk;

    /** With the state of the files that it was opened from. */
    private record Opened(RocksDB db, Map<String, Long> files) {}

    /** Something done with RocksDB. */
    @FunctionalInterface
    interface Action<T extends @Nullable Object> {
        T apply(RocksDB db) throws RocksDBException;
    }

    /** Fills one atomic write. */
    @FunctionalInterface
    interface Change {
        void addTo(WriteBatch batch) throws RocksDBException;
    }

    private Database(Path folder, boolean writable) {
        this.folder = folder;
        this.writable = writable;
        this.options = withInsertHints()
                .setCreateIfMissing(writable)
                .setWriteBufferSize(WRITE_BUFFER_BYTES)
                .setArenaBlockSize(ARENA_BLOCK_BYTES)
                .setMaxWriteBufferNumber(3)
                .setLevel0FileNumCompactionTrigger(USUAL_UNMERGED_FILES)
                .setCompressionType(CompressionType.LZ4_COMPRESSION)
                // A reader holds every file open, so the writer may delete them under it.
                .setMaxOpenFiles(-1)
                .setMaxFileOpeningThreads(2)
                .setAllowFAllocate(false)
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setKeepLogFileNum(2)
                .setStatsDumpPeriodSec(0)
                .setTableFormatConfig(
                        new BlockBasedTableConfig().setBlockCache(cache).setFilterPolicy(bloom));
        try {
            this.opened = writable ? new Opened(openAsWriter(), Map.of()) : openLatest();
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    /**
     * The room that RocksDB waits for after a full disk is the size of the write buffer that it was opened with, and its
     * Java API can't resume by hand. So it is opened with a small buffer, which is then enlarged.
     */
    private RocksDB openAsWriter() throws RocksDBException {
        long logged = files().entrySet().stream()
                .filter(file -> file.getKey().endsWith(".log"))
                .mapToLong(Map.Entry::getValue)
                .sum();
        if (logged > ROOM_TO_RESUME_BYTES) {
            // Replaying a crashed writer's log through the small buffer would make many small files.
            RocksDB.open(options, folder.toString()).close();
        }
        RocksDB db = RocksDB.open(options.setWriteBufferSize(ROOM_TO_RESUME_BYTES), folder.toString());
        try {
            db.setOptions(MutableColumnFamilyOptions.builder()
                    .setWriteBufferSize(WRITE_BUFFER_BYTES)
                    .build());
        } catch (RocksDBException onlySlower) {
            // RocksDB saves its options in a file, which a full disk refuses.
        }
        return db;
    }

    /** A sorted write then goes on from its last key of the same index, and not from the top. No setter has this option. */
    private static Options withInsertHints() {
        Properties settings = new Properties();
        settings.setProperty("memtable_insert_with_hint_prefix_extractor", "capped:" + StoreKeys.SECTION_BYTES);
        try (DBOptions database = new DBOptions();
                ColumnFamilyOptions family = ColumnFamilyOptions.getColumnFamilyOptionsFromProps(settings)) {
            return new Options(database, family);
        }
    }

    /** The caller must be the folder's only writer. */
    public static Database openToWrite(Path folder) {
        return new Database(folder, true);
    }

    public static Database openToFollow(Path folder) {
        return new Database(folder, false);
    }

    boolean isWritable() {
        return writable;
    }

    /**
     * Runs a call on all that was written before it. For a follower, that state then holds still until it ends.
     *
     * @param onChange runs when a follower has opened a later state and no call is under way. It may throw to refuse it
     */
    public <T> T upToDate(Runnable onChange, Supplier<T> call) {
        if (writable) {
            return call.get();
        }
        if (inUse.getReadHoldCount() == 0) {
            Instant now = Instant.now();
            if (!opened.files().equals(files())) {
                catchUp(onChange);
            }
            lastUpToDate = now;
        }
        inUse.readLock().lock();
        try {
            return call.get();
        } finally {
            inUse.readLock().unlock();
        }
    }

    /** A time before which a follower has every write. */
    public Instant lastUpToDate() {
        return lastUpToDate;
    }

    /** How often a follower has opened a later state. */
    long openings() {
        return openings.get();
    }

    ReadOptions latest() {
        return latest;
    }

    /** Null for a follower: a secondary instance has no snapshots, and one that is never caught up needs none. */
    @Nullable
    Snapshot snapshot() {
        return writable ? opened.db().getSnapshot() : null;
    }

    void release(@Nullable Snapshot snapshot) {
        opened.db().releaseSnapshot(snapshot);
    }

    @CanIgnoreReturnValue
    <T extends @Nullable Object> T use(Action<T> action) {
        try {
            return action.apply(opened.db());
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    byte @Nullable [] get(byte[] key) {
        return this.<byte @Nullable []>use(db -> db.get(key));
    }

    /** Survives the death of the process at once, and a loss of power after {@link #sync}. */
    void write(Change change) {
        use(db -> {
            try (WriteBatch batch = new WriteBatch()) {
                change.addTo(batch);
                db.write(unsynced, batch);
                return true;
            }
        });
    }

    /** Throws if writes are being refused. Anyone may be shown the message, so it names no path. */
    public void checkWritable() {
        File disk = folder.toFile();
        // A file system that doesn't know its size gives 0 for both.
        if (disk.getUsableSpace() < ROOM_TO_RESUME_BYTES && disk.getTotalSpace() > 0) {
            throw refusal("the data folder's disk is full. They resume within seconds of there being room");
        }
        try (WriteBatch nothing = new WriteBatch()) {
            opened.db().write(probing, nothing);
        } catch (RocksDBException e) {
            Status status = e.getStatus();
            if (status != null && status.getSubCode() == Status.SubCode.NoSpace) {
                throw refusal(
                        "the data folder's disk was full. They resume once there is room to store the latest rows");
            }
            // An incomplete write only means that writers are being slowed.
            if (status == null || status.getCode() != Status.Code.Incomplete) {
                throw refusal("the data folder failed. A write's error has the details");
            }
        }
    }

    private static ChestnutException refusal(String reason) {
        return new ChestnutException(ErrorCode.UNAVAILABLE, "Writes are refused because " + reason + ".");
    }

    void sync() {
        use(db -> {
            db.syncWal();
            return true;
        });
    }

    /** In bulk, more files gather before they are merged, so that a large load doesn't rewrite its rows as it goes. */
    synchronized void setInBulk(boolean wanted) {
        if (inBulk != wanted) {
            try {
                opened.db()
                        .setOptions(MutableColumnFamilyOptions.builder()
                                .setLevel0FileNumCompactionTrigger(
                                        wanted ? UNMERGED_FILES_IN_BULK : USUAL_UNMERGED_FILES)
                                .build());
                inBulk = wanted;
            } catch (RocksDBException onlySlower) {
                // RocksDB saves its options in a file, which a full disk refuses.
            }
        }
    }

    /** Removes every key with a prefix, and gives their space back. */
    void drop(byte[] prefix) {
        byte[] end = Bytes.afterAll(prefix);
        try (Cursor cursor = Cursor.ascending(this, prefix, end)) {
            if (!cursor.advance()) {
                return;
            }
        }
        write(batch -> batch.deleteRange(prefix, end));
        use(db -> {
            try (CompactRangeOptions compaction = new CompactRangeOptions()) {
                compaction
                        .setExclusiveManualCompaction(false)
                        .setBottommostLevelCompaction(CompactRangeOptions.BottommostLevelCompaction.kForceOptimized);
                db.compactRange(db.getDefaultColumnFamily(), prefix, end, compaction);
                return true;
            }
        });
    }

    /** Fills an empty database with all that this one holds. Every block's checksum is checked on the way. */
    public void copyTo(Database empty) {
        String file = empty.folder.resolve("incoming.tmp").toString();
        empty.use(target -> {
            try (Cursor all = Cursor.ascending(this, new byte[0], new byte[] {-1});
                    EnvOptions environment = new EnvOptions();
                    IngestExternalFileOptions ingestion = new IngestExternalFileOptions()) {
                for (boolean more = all.advance(); more; ) {
                    try (SstFileWriter writer = new SstFileWriter(environment, empty.options)) {
                        writer.open(file);
                        for (; more && writer.fileSize() < COPIED_FILE_BYTES; more = all.advance()) {
                            writer.put(all.key(), all.value());
                        }
                        writer.finish();
                    }
                    target.ingestExternalFile(List.of(file), ingestion.setMoveFiles(true));
                }
                return true;
            }
        });
    }

    ChestnutException failure(RocksDBException e) {
        boolean damaged = e.getStatus() != null && e.getStatus().getCode() == Status.Code.Corruption;
        String problem = damaged
                ? "The rows in %s are damaged (%s). Bring back a backup with \"chestnut restore\"."
                : "Cannot use the rows in %s: %s";
        return new ChestnutException(ErrorCode.UNAVAILABLE, problem.formatted(folder, e.getMessage()), e);
    }

    private void catchUp(Runnable onChange) {
        inUse.writeLock().lock();
        try {
            Opened before = opened;
            if (!before.files().equals(files())) {
                Opened newer = openLatest();
                try {
                    onChange.run();
                } catch (RuntimeException e) {
                    newer.db().close();
                    throw e;
                }
                opened = newer;
                openings.incrementAndGet();
                before.db().close();
            }
        } catch (RocksDBException e) {
            throw failure(e);
        } finally {
            inUse.writeLock().unlock();
        }
    }

    /**
     * Opening reads the manifest and then the write-ahead logs. If the writer retired a log in between, its writes would
     * be missed, and if it deleted a table file, opening fails. Either way the next attempt starts from the new state.
     */
    private Opened openLatest() throws RocksDBException {
        for (int attempt = 1; ; attempt++) {
            Map<String, Long> files = files();
            if (!files.containsKey("CURRENT")) {
                return new Opened(openEmpty(), files);
            }
            try {
                requireEveryTableFile();
                RocksDB db = RocksDB.openAsSecondary(options.setLogger(silence), folder.toString(), folder.toString());
                if (files().keySet().containsAll(files.keySet())) {
                    return new Opened(db, files);
                }
                db.close();
                if (attempt == OPEN_ATTEMPTS) {
                    throw new RocksDBException("they are changing too fast to be read. Try again.");
                }
            } catch (RocksDBException e) {
                if (attempt == OPEN_ATTEMPTS || files.equals(files())) {
                    throw e;
                }
            }
        }
    }

    /**
     * A secondary instance takes a table file that is lost or cut short for one that the writer has yet to finish, and
     * silently leaves its rows out. A read-only open fails instead. This one is shown no write-ahead log, and is not read.
     */
    private void requireEveryTableFile() throws RocksDBException {
        try (Options tablesOnly = new Options(options)) {
            RocksDB.openReadOnly(tablesOnly.setWalDir(folder.resolve("..").toString()), folder.toString())
                    .close();
        }
    }

    /** What a folder that nobody has written to reads as. */
    private static RocksDB openEmpty() throws RocksDBException {
        return RocksDB.open(EmptyDatabase.OPTIONS, "/" + UUID.randomUUID());
    }

    private static final class EmptyDatabase {
        static final Options OPTIONS = new Options().setCreateIfMissing(true).setEnv(new RocksMemEnv(Env.getDefault()));
    }

    /**
     * The sizes of the files that any write changes, and the names of those that opening needs. Two restores make files
     * of the same names and sizes, so CURRENT, which is written once for each opening, goes by its time.
     */
    private Map<String, Long> files() {
        Map<String, Long> sizes = new HashMap<>();
        for (File file : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            String name = file.getName();
            if (name.equals("CURRENT")) {
                sizes.put(name, file.lastModified());
            } else if (name.endsWith(".log") || name.startsWith("MANIFEST")) {
                sizes.put(name, file.length());
            } else if (name.endsWith(".sst")) {
                sizes.put(name, 0L);
            }
        }
        if (sizes.isEmpty() && Files.exists(folder) && !Files.isReadable(folder)) {
            throw new ChestnutException(ErrorCode.UNAVAILABLE, "Cannot read " + folder + ": permission denied.");
        }
        return sizes;
    }

    @Override
    public void close() {
        try (silence;
                latest;
                cache;
                bloom;
                options;
                unsynced;
                probing;
                RocksDB db = opened.db();
                FlushOptions flush = new FlushOptions()) {
            if (writable) {
                // Spares every later reader from replaying the log.
                db.flush(flush.setWaitForFlush(true).setAllowWriteStall(true));
            }
        } catch (RocksDBException alreadyInTheLog) {
            // The next writer flushes it.
        }
    }
}
