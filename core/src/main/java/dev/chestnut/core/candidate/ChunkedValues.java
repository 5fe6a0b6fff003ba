package dev.chestnut.core.candidate;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableSet;
import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * As {@link ScannedValues}, for more rows than it can hold. The rows are read a chunk at a time, and each chunk gives its
 * likeliest values. That takes seconds.
 */
final class ChunkedValues implements ValueSource {
    private static final int VALUES_PER_CHUNK = 100_000;

    /** The rows of a commoner value are soon met by reading the view again. */
    private static final int MOST_IDS = 1_000;

    private static final int IDS_KEPT = 2_000_000;

    /** A question's candidates are thinned when the chunks have given this many times its depth. */
    private static final int MOST_DEPTHS = 20;

    private record Asked(Question question, int depth) {}

    private final FilteredRows view;
    private final Index index;
    private final @Nullable Index exact;
    private volatile Map<Asked, Pool> latest = Map.of();

    /** The rows of recent candidates, unless an exact index has them. */
    private final Cache<IndexValue, List<String>> ids = CacheBuilder.newBuilder()
            .maximumWeight(IDS_KEPT)
            .weigher((IndexValue value, List<String> rows) -> rows.size() + 4)
            .build();

    /** Candidates whose rows are noted when any is first asked for, which a filter never does. */
    private final Set<IndexValue> unnoted = new HashSet<>();

    ChunkedValues(FilteredRows view, Index index) {
        this.view = view;
        this.index = index;
        this.exact = view.table().readyIndexes().stream()
                .filter(stored -> stored.columns().equals(index.columns()))
                .findFirst()
                .orElse(null);
    }

    @Override
    public Pool candidates(Question question, int depth) {
        Asked asked = new Asked(question, depth);
        Pool pool = latest.get(asked);
        if (pool != null) {
            return pool;
        }
        // A caller that finds many to fit asks for more, and one read serves both.
        Map<Asked, Pool> pools = read(ImmutableSet.of(asked, new Asked(question, ValueSource.deeper(depth))));
        latest = pools;
        return pools.getOrDefault(asked, new Pool(Set.of(), false));
    }

    @Override
    @MustBeClosed
    public Stream<Row> rows(IndexValue value) {
        if (exact != null) {
            IndexValue filed = new IndexValue(exact.storage(), value.parts());
            return view.context().rows().lookup(view.table(), filed, null).filter(view::passes);
        }
        List<String> known = idsOf(value);
        Predicate<Row> holds = row -> value.equals(index.valueOf(row));
        if (known == null) {
            return view.rowsById().filter(holds);
        }
        return view.get(known).filter(holds);
    }

    @Override
    public long count(IndexValue value) {
        try (Stream<Row> rows = rows(value)) {
            return rows.count();
        }
    }

    private Map<Asked, Pool> read(Set<Asked> all) {
        Set<String> terms = new HashSet<>();
        all.forEach(asked -> terms.addAll(asked.question().query().terms()));
        Map<Asked, Pool> pools = new HashMap<>();
        try (Stream<Row> stream = view.rows()) {
            for (Iterator<Row> rows = stream.iterator(); rows.hasNext(); ) {
                ValuesInMemory chunk = new ValuesInMemory(index, nextChunk(rows), terms::contains);
                for (Asked asked : all) {
                    Pool pool = chunk.closest(asked.question(), asked.depth());
                    pools.merge(asked, pool, (earlier, later) -> union(earlier, later, asked));
                }
            }
        }
        if (exact == null) {
            synchronized (unnoted) {
                pools.values().forEach(pool -> unnoted.addAll(pool.values()));
            }
        }
        return pools;
    }

    private Set<IndexValue> nextChunk(Iterator<Row> rows) {
        Set<IndexValue> values = new LinkedHashSet<>();
        while (values.size() < VALUES_PER_CHUNK && rows.hasNext()) {
            IndexValue value = index.valueOf(rows.next());
            if (value != null) {
                values.add(value);
            }
        }
        return values;
    }

    private Pool union(Pool earlier, Pool later, Asked asked) {
        Set<IndexValue> values = new LinkedHashSet<>(earlier.values());
        values.addAll(later.values());
        if (values.size() <= MOST_DEPTHS * asked.depth()) {
            return new Pool(values, earlier.more() || later.more());
        }
        return new ValuesInMemory(index, values, term -> true)
                .closest(asked.question(), ValueSource.deeper(asked.depth()));
    }

    /** Null for a value that was no recent candidate, or has many rows. */
    private @Nullable List<String> idsOf(IndexValue value) {
        synchronized (unnoted) {
            if (unnoted.contains(value)) {
                noteRows();
            }
        }
        return ids.getIfPresent(value);
    }

    /** A value that one chunk gave may have rows in the others too, so this is a read of its own. */
    private void noteRows() {
        Map<IndexValue, List<String>> holders = new HashMap<>();
        unnoted.forEach(value -> holders.put(value, new ArrayList<>(1)));
        unnoted.clear();
        try (Stream<Row> rows = view.rows()) {
            rows.forEach(row -> holders.computeIfPresent(index.valueOf(row), (value, list) -> {
                list.add(row.id());
                return list.size() > MOST_IDS ? null : list;
            }));
        }
        holders.values().forEach(list -> list.sort(Values::compareText));
        ids.putAll(holders);
    }
}
