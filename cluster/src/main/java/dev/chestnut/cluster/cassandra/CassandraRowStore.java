package dev.chestnut.cluster.cassandra;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.cluster.cassandra.GenerationLayout.Spread;
import dev.chestnut.cluster.coordination.RowVersions;
import dev.chestnut.cluster.cql.Cql;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.spi.SupportsMigration;
import dev.chestnut.core.spi.SupportsSharedWrites;
import dev.chestnut.core.spi.SupportsSizeHints;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows in the specification's tables, which any number of processes read and write at once. */
public final class CassandraRowStore
        implements RowStore, SupportsSharedWrites, SupportsSizeHints, SupportsMigration, RowVersions {
    private static final int ROWS_AT_ONCE = 1024;
    private static final int TABLES_KEPT = 10_000;

    private final Cql cql;
    private final Keyspaces keyspaces;
    private final GenerationLayouts generations;
    private final TrustGraphMigration inheritance;

    /** The indexes whose partitions this process has listed. A schema change that brings another clears the entry. */
    private final Cache<GenerationLayout, Map<Index, Spread>> listed =
            CacheBuilder.newBuilder().maximumSize(TABLES_KEPT).build();

    CassandraRowStore(Cql cql, Keyspaces keyspaces, GenerationLayouts generations, Catalog names) {
        this.cql = cql;
        this.keyspaces = keyspaces;
        this.generations = generations;
        this.inheritance = new TrustGraphMigration(cql, keyspaces, names);
    }

    @Override
    public void expect(Table table, long rows) {
        layOut(table, GenerationLayouts.bucketsFor(rows));
    }

    @Override
    public void put(Table table, List<Row> rows, long version) {
        write(
                table,
                rows.stream().map(row -> new RowHead(row.id(), row, version)).toList());
    }

    @Override
    public void remove(Table table, List<String> ids, long version) {
        write(table, ids.stream().map(id -> new RowHead(id, null, version)).toList());
    }

    private void write(Table table, List<RowHead> heads) {
        if (!heads.isEmpty()) {
            Map<String, RowHead> lastOfEach = new LinkedHashMap<>();
            heads.forEach(head -> lastOfEach.put(head.id(), head));
            writer(table, layOut(table, 1), heads).write(lastOfEach.values());
        }
    }

    @Override
    public void backfill(Table table, List<String> ids) {
        if (!table.unfilled().isEmpty()) {
            find(table).ifPresent(generation -> {
                Collection<RowHead> stored =
                        new RowHeads(cql, generation).get(ids).values();
                if (!stored.isEmpty()) {
                    Map<Index, Spread> unfilled = Maps.filterKeys(
                            prepare(table, generation, stored),
                            index -> table.unfilled().contains(index.storage()));
                    new GenerationWriter(cql, generations, generation, unfilled).backfill(stored);
                }
            });
        }
    }

    @Override
    public List<Row> get(Table table, List<String> ids) {
        Map<String, RowHead> heads = heads(table, ids);
        return rowsOf(ids.stream().filter(heads::containsKey).map(heads::get)).toList();
    }

    @Override
    public Set<String> superseded(Table table, List<String> ids, long version) {
        return Set.copyOf(Maps.filterValues(heads(table, ids), head -> head.version() > version)
                .keySet());
    }

    @Override
    public Stream<Row> scan(Table table, @Nullable String afterId) {
        return find(table)
                .map(generation -> rowsOf(Streams.stream(new RowHeads(cql, generation).scan(afterId))))
                .orElseGet(Stream::empty);
    }

    @Override
    public Stream<Row> lookup(Table table, IndexValue value, @Nullable String afterId) {
        return lookups(table, value.index())
                .map(lookups -> Streams.stream(lookups.rows(value, afterId)))
                .orElseGet(Stream::empty);
    }

    @Override
    public Map<IndexValue, List<String>> firstIds(Table table, Collection<IndexValue> values, int most) {
        return values.stream()
                .findFirst()
                .flatMap(value -> lookups(table, value.index()))
                .map(lookups -> lookups.firstIds(values, most))
                .orElse(Map.of());
    }

    @Override
    public long count(Table table) {
        return find(table)
                .map(generation -> generations.count(generation, new RowHeads(cql, generation)::count))
                .orElse(0L);
    }

    @Override
    public long count(Table table, IndexValue value) {
        try (Stream<Row> rows = lookup(table, value, null)) {
            return rows.count();
        }
    }

    @Override
    public Set<IndexValue> held(Table table, Collection<IndexValue> values) {
        Set<IndexValue> held = new HashSet<>();
        values.stream()
                .collect(groupingBy(IndexValue::index, toSet()))
                .forEach((index, some) -> lookups(table, index).ifPresent(lookups -> held.addAll(lookups.held(some))));
        return held;
    }

    @Override
    public OptionalLong stamp(Table table) {
        return OptionalLong.of(find(table).map(generations::changes).orElse(0L));
    }

    @Override
    public OptionalLong moves(Table table) {
        return OptionalLong.of(find(table).map(generations::moves).orElse(0L));
    }

    /** A stale copy is never returned, so only a missing one is damage. */
    @Override
    public List<Index> damagedIndexes(Table table) {
        GenerationLayout generation = find(table).orElse(null);
        if (generation == null) {
            return List.of();
        }
        Set<Index> damaged = new LinkedHashSet<>();
        Iterators.partition(new RowHeads(cql, generation).scan(null), ROWS_AT_ONCE)
                .forEachRemaining(stored -> {
                    for (Index index : table.readyIndexes()) {
                        Spread spread =
                                generations.spread(generation, index.storage()).orElse(Spread.VALUE);
                        if (!damaged.contains(index)
                                && !new GenerationWriter(cql, generations, generation, Map.of(index, spread))
                                        .unfiled(stored)
                                        .isEmpty()) {
                            damaged.add(index);
                        }
                    }
                });
        return List.copyOf(damaged);
    }

    /**
     * The index needs no clearing: stale copies are never returned, and a tombstone would hide the copies that are
     * about to be written again.
     */
    @Override
    public void resetIndex(Table table, Index index) {}

    @Override
    public List<String> collectionsToMigrate(String tenant, String schema) {
        return inheritance.collections(tenant, schema);
    }

    @Override
    public List<Row> migrate(Table table) {
        GenerationLayout generation = find(table).orElseGet(() -> generations.create(newGeneration(table, 1)));
        return inheritance.takeOver(table, generation, heads -> writer(table, generation, heads));
    }

    @Override
    public void dropIndex(TableId table, int number, String index) {
        generations
                .find(table, number)
                .ifPresent(generation -> new RowCopies(cql, generation)
                        .drop(generation.partitions(index), generations.highest(generation)));
    }

    @Override
    public void dropGeneration(TableId table, int number) {
        generations.find(table, number).ifPresent(generation -> {
            long timestamp = generations.highest(generation);
            RowCopies copies = new RowCopies(cql, generation);
            Set<String> partitions = new HashSet<>(copies.listed());
            generations.indexes(generation).keySet().forEach(index -> partitions.addAll(generation.partitions(index)));
            new RowHeads(cql, generation).drop(timestamp);
            generations.forgetCount(generation);
            copies.drop(partitions, timestamp);
            listed.invalidate(generation);
        });
    }

    private Optional<GenerationLayout> find(Table table) {
        return generations.find(table.id(), table.generation());
    }

    @CanIgnoreReturnValue
    private GenerationLayout layOut(Table table, int buckets) {
        return find(table).orElseGet(() -> {
            GenerationLayout wanted = newGeneration(table, buckets);
            inheritance.claimUnused(wanted);
            return generations.create(wanted);
        });
    }

    private GenerationLayout newGeneration(Table table, int buckets) {
        return new GenerationLayout(
                table.id(), table.generation(), keyspaces.claim(table.id().tenant()), buckets);
    }

    private GenerationWriter writer(Table table, GenerationLayout generation, Collection<RowHead> heads) {
        return new GenerationWriter(cql, generations, generation, prepare(table, generation, heads));
    }

    /** Records the partitions and the timestamp that a later drop has to cover, before these rows are written. */
    private Map<Index, Spread> prepare(Table table, GenerationLayout generation, Collection<RowHead> heads) {
        long version = heads.stream().mapToLong(RowHead::version).max().orElseThrow();
        generations.raiseHighest(generation, version);
        Map<Index, Spread> indexes = listed.getIfPresent(generation);
        if (indexes == null || !indexes.keySet().equals(Set.copyOf(table.indexes()))) {
            indexes = new HashMap<>();
            for (Index index : table.indexes()) {
                List<IndexValue> sample = heads.stream()
                        .flatMap(head -> Stream.ofNullable(head.valueIn(index)))
                        .toList();
                generations.addIndex(generation, index.storage(), sample);
                new RowCopies(cql, generation).list(generation.partitions(index.storage()), version);
                indexes.put(
                        index, generations.spread(generation, index.storage()).orElseThrow());
            }
            listed.put(generation, indexes);
        }
        return indexes;
    }

    private Map<String, RowHead> heads(Table table, List<String> ids) {
        return find(table)
                .map(generation -> new RowHeads(cql, generation).get(ids))
                .orElseGet(Map::of);
    }

    private Optional<IndexLookup> lookups(Table table, String storage) {
        return find(table)
                .flatMap(generation -> table.indexes().stream()
                        .filter(index -> index.storage().equals(storage))
                        .findFirst()
                        .flatMap(index -> generations
                                .spread(generation, storage)
                                .map(spread -> new IndexLookup(
                                        cql, generation, index, spread, () -> generations.noteMove(generation)))));
    }

    private static Stream<Row> rowsOf(Stream<RowHead> heads) {
        return heads.filter(head -> head.row() != null).map(head -> requireNonNull(head.row()));
    }
}
