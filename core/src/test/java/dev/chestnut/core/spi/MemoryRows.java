package dev.chestnut.core.spi;

import com.google.common.collect.Sets;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rows on the heap. A lookup scans, and each row records the indexes that it has been filed in. */
public class MemoryRows implements RowStore {
    /** A write replaces a generation's map and never changes it, so a copy of this one holds a state. */
    private final Map<Key, NavigableMap<String, Stored>> generations = new ConcurrentHashMap<>();

    private final Map<Key, Long> writes = new ConcurrentHashMap<>();

    private record Key(TableId table, int generation) {
        Key(Table table) {
            this(table.id(), table.generation());
        }
    }

    /** The row is null after a removal. */
    private record Stored(Row row, long version, Set<String> indexes) {}

    /** Rows that can't hold a state, as on a cluster. Every write counts as a move. */
    static final class Shared extends MemoryRows implements SupportsSharedWrites {
        @Override
        RowReader reader() {
            return this;
        }

        @Override
        public OptionalLong moves(Table table) {
            return stamp(table);
        }
    }

    synchronized RowReader reader() {
        MemoryRows copy = new MemoryRows();
        copy.generations.putAll(generations);
        copy.writes.putAll(writes);
        return copy;
    }

    @Override
    public void put(Table table, List<Row> rows, long version) {
        change(
                new Key(table),
                all -> rows.forEach(
                        row -> all.merge(row.id(), new Stored(row, version, indexesOf(table)), MemoryRows::newer)));
    }

    @Override
    public void remove(Table table, List<String> ids, long version) {
        change(
                new Key(table),
                all -> ids.forEach(id -> all.merge(id, new Stored(null, version, Set.of()), MemoryRows::newer)));
    }

    @Override
    public void backfill(Table table, List<String> ids) {
        change(
                new Key(table),
                all -> ids.forEach(id -> all.computeIfPresent(
                        id,
                        (same, old) -> new Stored(
                                old.row(), old.version(), Set.copyOf(Sets.union(old.indexes(), table.unfilled()))))));
    }

    @Override
    public void dropIndex(TableId table, int generation, String index) {
        change(
                new Key(table, generation),
                all -> all.replaceAll((id, old) -> new Stored(
                        old.row(), old.version(), Set.copyOf(Sets.difference(old.indexes(), Set.of(index))))));
    }

    @Override
    public void dropGeneration(TableId table, int generation) {
        change(new Key(table, generation), Map::clear);
    }

    @Override
    public List<Row> get(Table table, List<String> ids) {
        return ids.stream()
                .map(stored(new Key(table))::get)
                .filter(stored -> stored != null && stored.row() != null)
                .map(Stored::row)
                .toList();
    }

    @Override
    public Stream<Row> scan(Table table, String afterId) {
        return after(table, afterId).map(Stored::row);
    }

    @Override
    public Stream<Row> lookup(Table table, IndexValue value, String afterId) {
        return holders(table, value, afterId);
    }

    @Override
    public long count(Table table) {
        return after(table, null).count();
    }

    @Override
    public long count(Table table, IndexValue value) {
        return holders(table, value, null).count();
    }

    @Override
    public Set<IndexValue> held(Table table, Collection<IndexValue> values) {
        return values.stream().filter(value -> count(table, value) > 0).collect(Collectors.toSet());
    }

    @Override
    public OptionalLong stamp(Table table) {
        return OptionalLong.of(writes.getOrDefault(new Key(table), 0L));
    }

    private Stream<Row> holders(Table table, IndexValue value, String afterId) {
        return after(table, afterId)
                .filter(stored -> stored.indexes().contains(value.index()))
                .map(Stored::row)
                .filter(row -> table.indexes().stream().anyMatch(index -> value.equals(index.valueOf(row))));
    }

    private Stream<Stored> after(Table table, String afterId) {
        NavigableMap<String, Stored> all = stored(new Key(table));
        return (afterId == null ? all : all.tailMap(afterId, false))
                .values().stream().filter(stored -> stored.row() != null);
    }

    private NavigableMap<String, Stored> stored(Key key) {
        return generations.getOrDefault(key, new TreeMap<>(Values::compareText));
    }

    private synchronized void change(Key key, Consumer<Map<String, Stored>> change) {
        NavigableMap<String, Stored> copy = new TreeMap<>(stored(key));
        change.accept(copy);
        writes.merge(key, 1L, Long::sum);
        generations.put(key, copy);
    }

    private static Stored newer(Stored old, Stored given) {
        return given.version() >= old.version() ? given : old;
    }

    private static Set<String> indexesOf(Table table) {
        return table.indexes().stream().map(Index::storage).collect(Collectors.toSet());
    }
}
