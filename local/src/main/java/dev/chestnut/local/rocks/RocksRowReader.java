package dev.chestnut.local.rocks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.collect.Range;
import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.spi.OrderedIndexes;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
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
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.Snapshot;

/** Reads rows and index entries, either from one RocksDB snapshot or as they are at each read. */
public abstract class RocksRowReader implements RowReader, OrderedIndexes {
    final Database database;

    RocksRowReader(Database database) {
        this.database = database;
    }

    /** Null to read the latest state. */
    abstract @Nullable Snapshot snapshot();

    /** Options that read the {@link #snapshot}. */
    abstract ReadOptions options();

    @Override
    public List<Row> get(Table table, List<String> ids) {
        List<byte[]> keys = Lists.transform(ids, id -> StoreKeys.row(table, id));
        List<byte @Nullable []> values = switch (keys.size()) {
            case 0 -> List.of();
            case 1 -> Collections.singletonList(read(keys.getFirst()));
            default -> database.use(db -> db.multiGetAsList(options(), List.copyOf(keys)));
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
        return ascending(start(all, afterId), Bytes.afterAll(all)).stream(cursor ->
                StoredRow.decode(cursor.keyFrom(all.length), cursor.value()).row());
    }

    @Override
    public List<Stretch> scanCells(Table table, List<String> storages, int mostStretches) {
        byte[] all = StoreKeys.row(table, "");
        byte[][] names = storages.stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new);
        return KeyRange.split(database, all, mostStretches).stream()
                .<Stretch>map(range -> visitor -> {
                    @Nullable String[] cells = new String[names.length];
                    try (Cursor cursor = Cursor.uncached(database, snapshot(), range.from(), range.to())) {
                        for (boolean wanted = true; wanted && cursor.advance(); ) {
                            StoredRow.readCells(cursor.briefValue(), names, cells);
                            wanted = visitor.visit(cursor.keyFrom(all.length), cells);
                        }
                    }
                })
                .toList();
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
        return GenerationStats.decode(read(StoreKeys.stats(table))).rows();
    }

    @Override
    public long count(Table table, IndexValue value) {
        byte[] all = StoreKeys.value(table, value);
        long count = 0;
        if (all != null) {
            try (Cursor cursor = ascending(all, Bytes.afterAll(all))) {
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
        try (Cursor cursor = ascending(all, Bytes.afterAll(all))) {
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
        return new Cursor(database, snapshot(), from, to, descending)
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

    private byte @Nullable [] read(byte[] key) {
        return database.<byte @Nullable []>use(db -> db.get(options(), key));
    }

    private Cursor ascending(byte[] from, byte[] to) {
        return new Cursor(database, snapshot(), from, to, false);
    }
}
