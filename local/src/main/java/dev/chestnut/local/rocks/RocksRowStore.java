package dev.chestnut.local.rocks;

import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.spi.SupportsSizeHints;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.Snapshot;

/** Rows in RocksDB. A row is stored once, under its id, and its index entries change in the same atomic write. */
public final class RocksRowStore extends RocksRowReader implements RowStore, SupportsSizeHints {
    private static final int BULK_ROWS = 200_000;

    private final ValueLog log;
    private final RecentChanges recent = new RecentChanges();

    /** By table, the sequence number of this process's last write, or the highest there can be during one. */
    private final Map<Long, Long> lastWrites = new ConcurrentHashMap<>();

    /** Held for each write, which reads the rows that it replaces. */
    private final Lock writing = new ReentrantLock(true);

    @FunctionalInterface
    private interface Change {
        void make(RowWrite changes) throws RocksDBException;
    }

    public RocksRowStore(Database database, ValueLog log) {
        super(database);
        this.log = log;
    }

    /** The caller closes it. */
    public RowSnapshot openSnapshot() {
        return new RowSnapshot(
                database, table -> lastWrites.getOrDefault(table.id().uid(), 0L), recent);
    }

    @Override
    @Nullable
    Snapshot snapshot() {
        return null;
    }

    @Override
    ReadOptions options() {
        return database.latest();
    }

    /** The highest version of any write, so that a clock that goes back can't make a new one lose to it. */
    public long highestVersion() {
        byte[] stored = database.get(StoreKeys.HIGHEST_VERSION);
        return stored == null ? 0 : ByteBuffer.wrap(stored).getLong();
    }

    /** Returns once all writes so far would survive a loss of power. */
    public void sync() {
        database.sync();
    }

    @Override
    public void expect(Table table, long rows) {
        if (rows >= BULK_ROWS) {
            database.setInBulk(true);
        }
    }

    /** Lets the files that a large load left be merged in the background, by this process or by the next writer. */
    public void settle() {
        database.setInBulk(false);
    }

    @Override
    public void put(Table table, List<Row> rows, long version) {
        write(table, version, changes -> changes.put(rows, version));
    }

    @Override
    public void remove(Table table, List<String> ids, long version) {
        write(table, version, changes -> changes.remove(ids, version));
    }

    @Override
    public void backfill(Table table, List<String> ids) {
        write(table, 0, changes -> changes.backfill(ids));
    }

    @Override
    public List<Index> damagedIndexes(Table table) {
        return IndexAudit.damaged(database, table);
    }

    @Override
    public void dropIndex(TableId table, int generation, String index) {
        database.drop(StoreKeys.index(table, generation, index).toArray());
    }

    @Override
    public void dropGeneration(TableId table, int generation) {
        database.drop(StoreKeys.generation(table, generation).toArray());
    }

    private void write(Table table, long version, Change change) {
        writing.lock();
        try {
            lastWrites.put(table.id().uid(), Long.MAX_VALUE);
            database.write(batch -> {
                RecentChanges.Touched touched = new RecentChanges.Touched();
                change.make(new RowWrite(database, log, table, batch, touched));
                recent.add(table.id(), database.use(RocksDB::getLatestSequenceNumber), touched);
                if (version > highestVersion()) {
                    batch.put(
                            StoreKeys.HIGHEST_VERSION,
                            new Bytes().putLong(version).toArray());
                }
            });
            lastWrites.put(table.id().uid(), database.use(RocksDB::getLatestSequenceNumber));
        } finally {
            writing.unlock();
        }
    }
}
