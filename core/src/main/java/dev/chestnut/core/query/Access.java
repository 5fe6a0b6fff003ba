package dev.chestnut.core.query;

import com.google.common.collect.Lists;
import dev.chestnut.core.port.OrderedIndexes;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A way to read from the store every row that can pass a condition, each once, and perhaps some that don't. */
@SuppressWarnings("MustBeClosedChecker") // Rows.reading takes over each stream.
sealed interface Access {
    /** Each lookup in a merge holds a store's iterator open, so more than these are read in turn and sorted. */
    int MOST_MERGED = 64;

    /** What an access reads from, and reports to. */
    record Source(RowStore store, Table table, Trace trace) {}

    Plan plan();

    boolean inIdOrder();

    /** The rows. It skips those up to {@code afterId} only if they come {@link #inIdOrder}. */
    Rows open(Source source, @Nullable String afterId);

    /** How many rows it would read, or {@link Long#MAX_VALUE} if that takes reading {@code effort} rows to tell. */
    default long size(Source source, long effort) {
        try (Rows rows = open(source, null)) {
            for (long count = 0; count < effort; count++) {
                if (rows.next() == null) {
                    return count;
                }
            }
            return Long.MAX_VALUE;
        }
    }

    record Scan() implements Access {
        @Override
        public Plan plan() {
            return Plan.SCAN;
        }

        @Override
        public boolean inIdOrder() {
            return true;
        }

        @Override
        public Rows open(Source source, @Nullable String afterId) {
            return Rows.reading(source.store().scan(source.table(), afterId), source.trace());
        }
    }

    /** Rows by their ids, which are sorted. */
    record Keys(String keyName, List<String> ids) implements Access {
        private static final int BATCH = 128;

        @Override
        public Plan plan() {
            return Plan.of(Plan.Kind.KEY_LOOKUP, keyName);
        }

        @Override
        public boolean inIdOrder() {
            return true;
        }

        @Override
        public long size(Source source, long effort) {
            return ids.size();
        }

        @Override
        public Rows open(Source source, @Nullable String afterId) {
            List<String> remaining = afterId == null
                    ? ids
                    : ids.stream()
                            .filter(id -> Values.compareText(id, afterId) > 0)
                            .toList();
            return Rows.concat(Lists.transform(Lists.partition(remaining, BATCH), batch -> () -> {
                List<Row> rows = source.store().get(source.table(), batch);
                source.trace().read(rows.size());
                return Rows.of(rows);
            }));
        }
    }

    record Lookup(Index index, List<IndexValue> values) implements Access {
        @Override
        public Plan plan() {
            return Plan.of(Plan.Kind.INDEX_LOOKUP, index.name());
        }

        @Override
        public boolean inIdOrder() {
            return values.size() <= MOST_MERGED;
        }

        @Override
        public long size(Source source, long effort) {
            long size = 0;
            for (IndexValue value : values) {
                size += source.store().count(source.table(), value);
                source.trace().read(0);
            }
            return size;
        }

        @Override
        public Rows open(Source source, @Nullable String afterId) {
            String after = inIdOrder() ? afterId : null;
            List<Supplier<Rows>> parts = Lists.transform(
                    values,
                    value -> () -> Rows.reading(source.store().lookup(source.table(), value, after), source.trace()));
            return inIdOrder() ? Rows.merge(parts) : Rows.concat(parts);
        }
    }

    /** A stretch of an ordered index, or all of it. The bounds are included. */
    record Range(
            Index index,
            @Nullable Object from,
            @Nullable Object to,
            @Nullable String prefix) implements Access {

        boolean bounded() {
            return from != null || to != null || prefix != null;
        }

        @Override
        public Plan plan() {
            return Plan.of(bounded() ? Plan.Kind.INDEX_RANGE : Plan.Kind.INDEX_ORDER, index.name());
        }

        @Override
        public boolean inIdOrder() {
            return false;
        }

        @Override
        public Rows open(Source source, @Nullable String afterId) {
            return openByValue(source, false, null);
        }

        Rows openByValue(Source source, boolean descending, OrderedIndexes.@Nullable Position after) {
            if (from != null && to != null && Values.compare(from, to) > 0) {
                return Rows.of(List.of());
            }
            OrderedIndexes.Range range = new OrderedIndexes.Range(from, to, prefix, descending, after);
            OrderedIndexes ordered = source.store().ordered().orElseThrow();
            return Rows.reading(ordered.scan(source.table(), index, range), source.trace());
        }
    }

    /** An access for each branch of an {@code or}. */
    record Union(List<Condition> branches, List<Access> parts) implements Access {
        @Override
        public Plan plan() {
            List<String> indexes = parts.stream()
                    .flatMap(part -> part.plan().indexes().stream())
                    .distinct()
                    .toList();
            return new Plan(Plan.Kind.INDEX_UNION, indexes, false);
        }

        @Override
        public boolean inIdOrder() {
            return parts.stream().allMatch(Access::inIdOrder) && iterators(this) <= MOST_MERGED;
        }

        @Override
        public Rows open(Source source, @Nullable String afterId) {
            if (inIdOrder()) {
                return Rows.merge(Lists.transform(parts, part -> () -> part.open(source, afterId)));
            }
            List<Supplier<Rows>> disjoint = new ArrayList<>();
            for (int i = 0; i < parts.size(); i++) {
                // A row belongs to the first branch that it passes, which needs no memory of the rows seen.
                Access part = parts.get(i);
                Condition branch = branches.get(i);
                Condition earlier = new Condition.Or(branches.subList(0, i));
                disjoint.add(() -> part.open(source, null).where(row -> branch.test(row) && !earlier.test(row)));
            }
            return Rows.concat(disjoint);
        }

        private static int iterators(Access access) {
            if (access instanceof Union union) {
                return union.parts().stream().mapToInt(Union::iterators).sum();
            }
            return access instanceof Lookup lookup ? lookup.values().size() : 1;
        }
    }
}
