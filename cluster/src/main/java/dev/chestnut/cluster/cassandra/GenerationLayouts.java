package dev.chestnut.cluster.cassandra;

import static java.util.stream.Collectors.toMap;

import com.datastax.oss.driver.api.core.cql.Row;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.chestnut.cluster.cassandra.GenerationLayout.Spread;
import dev.chestnut.cluster.coordination.SharedCounters;
import dev.chestnut.cluster.cql.Cql;
import dev.chestnut.cluster.cql.Pages;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * The record of how each generation is laid out. A layout is fixed by the first write and never changes, so it is
 * cached. The record outlives the rows, so that a write which comes after a drop can be dropped in turn.
 */
final class GenerationLayouts {
    /** Rows of half a kilobyte then make a partition of 100 MB, as much as Cassandra is comfortable with. */
    private static final long MOST_ROWS_UNSPLIT = 200_000;

    private static final long ROWS_PER_BUCKET = 100_000;
    private static final int MOST_BUCKETS = 256;

    /** A value must turn up this often in a sample for its share to be believed. */
    private static final int FEWEST_SIGHTINGS = 8;

    private static final int KEPT = 10_000;
    private static final String WHERE = " WHERE table_uid = ? AND generation = ?";

    private final Cql cql;
    private final String records;
    private final SharedCounters counters;
    private final Cache<Key, GenerationLayout> layouts =
            CacheBuilder.newBuilder().maximumSize(KEPT).build();
    private final Cache<Key, Map<String, Spread>> spreads =
            CacheBuilder.newBuilder().maximumSize(KEPT).build();

    private record Key(TableId table, int number) {
        Key(GenerationLayout generation) {
            this(generation.table(), generation.number());
        }
    }

    GenerationLayouts(Cql cql, String keyspace, SharedCounters counters) {
        this.cql = cql;
        this.records = Cql.table(keyspace, "generations");
        this.counters = counters;
    }

    static int bucketsFor(long rows) {
        return rows <= MOST_ROWS_UNSPLIT ? 1 : (int) Math.min(MOST_BUCKETS, Math.ceilDiv(rows, ROWS_PER_BUCKET));
    }

    /** Empty if nothing was ever written to it. */
    Optional<GenerationLayout> find(TableId table, int number) {
        Key key = new Key(table, number);
        GenerationLayout known = layouts.getIfPresent(key);
        if (known != null || !table.exists()) {
            return Optional.ofNullable(known);
        }
        Row row = cql.one("SELECT tenant_keyspace, buckets FROM " + records + WHERE + " LIMIT 1", table.uid(), number);
        if (row == null || row.isNull(1)) {
            return Optional.empty();
        }
        GenerationLayout found = new GenerationLayout(table, number, Pages.text(row, 0), row.getInt(1));
        layouts.put(key, found);
        return Optional.of(found);
    }

    /** Fixes a layout, and returns it, or the one that came first. */
    GenerationLayout create(GenerationLayout wanted) {
        // Repeating it is safe: whichever attempt wins, the answer is read back.
        cql.run(
                "UPDATE " + records + " SET tenant_keyspace = ?, buckets = ?" + WHERE + " IF buckets = null",
                wanted.keyspace(),
                wanted.buckets(),
                wanted.table().uid(),
                wanted.number());
        return find(wanted.table(), wanted.number()).orElseThrow();
    }

    /** Empty if nothing was ever written to the index. */
    Optional<Spread> spread(GenerationLayout generation, String index) {
        if (generation.buckets() == 1) {
            return Optional.of(Spread.VALUE);
        }
        Map<String, Spread> known = spreads.getIfPresent(new Key(generation));
        return Optional.ofNullable(
                (known != null && known.containsKey(index) ? known : indexes(generation)).get(index));
    }

    /** Records an index, choosing its spread from a sample of its values unless that was done before. */
    void addIndex(GenerationLayout generation, String index, List<IndexValue> sample) {
        int most = HashMultiset.create(sample).entrySet().stream()
                .mapToInt(Multiset.Entry::getCount)
                .max()
                .orElse(0);
        boolean crowded = most >= FEWEST_SIGHTINGS && (long) most * generation.buckets() > sample.size();
        cql.run(
                "INSERT INTO " + records + " (table_uid, generation, index_name, spread) VALUES (?, ?, ?, ?)"
                        + (generation.buckets() == 1 ? "" : " IF NOT EXISTS"),
                generation.table().uid(),
                generation.number(),
                index,
                (crowded ? Spread.ROW_ID : Spread.VALUE).name());
    }

    /** Every index that the generation was ever written to. */
    Map<String, Spread> indexes(GenerationLayout generation) {
        Map<String, Spread> indexes = cql
                .list(
                        "SELECT index_name, spread FROM " + records + WHERE,
                        generation.table().uid(),
                        generation.number())
                .stream()
                .filter(row -> !row.isNull(1))
                .collect(toMap(row -> Pages.text(row, 0), row -> Spread.valueOf(Pages.text(row, 1))));
        spreads.put(new Key(generation), indexes);
        return indexes;
    }

    /** To be called before anything is written with this timestamp. */
    void raiseHighest(GenerationLayout generation, long timestamp) {
        set(generation, "highest", timestamp, timestamp);
    }

    /**
     * The timestamp that a drop takes. It covers all that the generation holds, and nothing of a later table of the same
     * name, which shares its partitions.
     */
    long highest(GenerationLayout generation) {
        Row row = cql.one(
                "SELECT highest FROM " + records + WHERE + " LIMIT 1",
                generation.table().uid(),
                generation.number());
        return row == null ? 0 : row.getLong(0);
    }

    /** To be called after rows have come or gone. */
    void forgetCount(GenerationLayout generation) {
        counters.noteChange(subject(generation));
    }

    long changes(GenerationLayout generation) {
        return counters.changes(subject(generation));
    }

    /** To be called after a row has left an index value, and before its copy there is deleted. */
    void noteMove(GenerationLayout generation) {
        counters.noteChange(subject(generation) + "/moves");
    }

    long moves(GenerationLayout generation) {
        return counters.changes(subject(generation) + "/moves");
    }

    /** The number of rows, which is only counted again after a change. */
    long count(GenerationLayout generation, LongSupplier counter) {
        long changes = changes(generation);
        Row row = cql.one(
                "SELECT counted, WRITETIME(counted) FROM " + records + WHERE + " LIMIT 1",
                generation.table().uid(),
                generation.number());
        if (row != null && !row.isNull(0) && row.getLong(1) == changes) {
            return row.getLong(0);
        }
        long count = counter.getAsLong();
        set(generation, "counted", count, changes);
        return count;
    }

    private void set(GenerationLayout generation, String column, long value, long timestamp) {
        cql.run(
                "UPDATE " + records + " USING TIMESTAMP ? SET " + column + " = ?" + WHERE,
                timestamp,
                value,
                generation.table().uid(),
                generation.number());
    }

    private static String subject(GenerationLayout generation) {
        return "rows/" + generation.table().uid() + "/" + generation.number();
    }
}
