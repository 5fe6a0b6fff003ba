package dev.chestnut.local.rocks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.port.OrderedIndexes;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;

/** Rows in RocksDB. A row is stored once, under its id, and its index entries change in the same atomic write. */
public final class RocksRowStore implements RowStore, OrderedIndexes {
    private static final int BULK_ROWS = 200_000;

    private final Database database;
    private final ValueLog log;

    /** Held for each write, which reads the rows that it replaces. */
    private final Lock writing = new ReentrantLock(true);

    @FunctionalInterface
    private interface Change {
        void make(RowChanges changes) throws RocksDBException;
    }

    public RocksRowStore(Database database, ValueLog log) {
        this.database = database;
        this.log = log;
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
    public List<Row> get(Table table, List<String> ids) {
        List<byte[]> keys = Lists.transform(ids, id -> StoreKeys.row(table, id));
        List<byte @Nullable []> values = switch (keys.size()) {
            case 0 -> List.of();
            case 1 -> Collections.singletonList(database.get(keys.getFirst()));
            default -> database.use(db -> db.multiGetAsList(List.copyOf(keys)));
        };
        List<Row> rows = new ArrayList<>(values.size());
        for (int i = 0; i < values.size(); i++) {
            byte[] stored = values.get(i);
            if (stored != null) {
                rows.add(StoredRow.decode(ids.get(i), stored).row());
            }
        }
        return rows;
    }

    @Override
    @MustBeClosed
    public Stream<Row> scan(Table table, @Nullable String afterId) {
        byte[] all = StoreKeys.row(table, "");
        return Cursor.ascending(database, start(all, afterId), Bytes.afterAll(all)).stream(cursor ->
                StoredRow.decode(cursor.keyFrom(all.length), cursor.value()).row());
    }

    @Override
    @MustBeClosed
    public Stream<Row> lookup(Table table, IndexValue value, @Nullable String afterId) {
        byte[] all = StoreKeys.value(table, value);
        return all == null
                ? Stream.empty()
                : filedRows(table, value.index(), start(all, afterId), Bytes.afterAll(all), false);
    }

    @Override
    @MustBeClosed
    public Stream<Row> scan(Table table, Index index, Range range) {
        Supplier<Bytes> key = () -> StoreKeys.index(table.id(), table.generation(), index.storage());
        byte[] all = StoreKeys.textPrefix(key.get(), Objects.requireNonNullElse(range.prefix(), ""))
                .toArray();
        List<byte[]> starts = new ArrayList<>(List.of(all));
        List<byte[]> ends = new ArrayList<>(List.of(Bytes.afterAll(all)));
        if (range.from() != null) {
            starts.add(StoreKeys.part(key.get(), range.from()).toArray());
        }
        if (range.to() != null) {
            ends.add(Bytes.afterAll(StoreKeys.part(key.get(), range.to()).toArray()));
        }
        if (range.after() != null) {
            byte[] last = StoreKeys.part(key.get(), range.after().value())
                    .put(range.after().id().getBytes(UTF_8))
                    .toArray();
            if (range.descending()) {
                ends.add(last);
            } else {
                starts.add(Bytes.justAfter(last));
            }
        }
        return filedRows(
                table,
                index.storage(),
                Collections.max(starts, Arrays::compareUnsigned),
                Collections.min(ends, Arrays::compareUnsigned),
                range.descending());
    }

    @Override
    public long count(Table table) {
        return Head.read(database, table).rows();
    }

    @Override
    public long count(Table table, IndexValue value) {
        byte[] all = StoreKeys.value(table, value);
        long count = 0;
        if (all != null) {
            try (Cursor cursor = Cursor.ascending(database, all, Bytes.afterAll(all))) {
                while (cursor.advance()) {
                    count++;
                }
            }
        }
        return count;
    }

    @Override
    public Set<IndexValue> held(Table table, Collection<IndexValue> values) {
        byte[] all =
                StoreKeys.generation(table.id(), table.generation()).put('I').toArray();
        Set<IndexValue> held = new LinkedHashSet<>();
        try (Cursor cursor = Cursor.ascending(database, all, Bytes.afterAll(all))) {
            for (IndexValue value : values) {
                byte[] entries = StoreKeys.value(table, value);
                if (entries != null && cursor.hasPrefix(entries)) {
                    held.add(value);
                }
            }
        }
        return held;
    }

    @Override
    public Optional<OrderedIndexes> ordered() {
        return Optional.of(this);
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
            database.write(batch -> {
                change.make(new RowChanges(database, log, table, batch));
                if (version > highestVersion()) {
                    batch.put(
                            StoreKeys.HIGHEST_VERSION,
                            new Bytes().putLong(version).toArray());
                }
            });
        } finally {
            writing.unlock();
        }
    }

    private static byte[] start(byte[] all, @Nullable String afterId) {
        return afterId == null
                ? all
                : Bytes.justAfter(
                        new Bytes().put(all).put(afterId.getBytes(UTF_8)).toArray());
    }

    /** Writes stop keeping an index up once it is removed, while earlier calls still read it. So each entry is checked. */
    @MustBeClosed
    private Stream<Row> filedRows(Table table, String storage, byte[] from, byte[] to, boolean descending) {
        Index index = table.indexes().stream()
                .filter(each -> each.storage().equals(storage))
                .findFirst()
                .orElseThrow();
        return new Cursor(database, from, to, descending)
                .stream(entry -> filedRow(table, index, entry))
                        .filter(Optional::isPresent)
                        .map(Optional::orElseThrow);
    }

    private static Optional<Row> filedRow(Table table, Index index, Cursor entry) {
        String id = entry.keyEnd(Bytes.readCount(ByteBuffer.wrap(entry.value())));
        return Optional.ofNullable(entry.get(StoreKeys.row(table, id)))
                .map(stored -> StoredRow.decode(id, stored).row())
                .filter(row -> Arrays.equals(entry.key(), StoreKeys.entry(table, index, row)));
    }
}
