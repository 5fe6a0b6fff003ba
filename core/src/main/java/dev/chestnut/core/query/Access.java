package dev.chestnut.core.query;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.read.RowWidths;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.spi.OrderedIndexes;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A way to read from the store every row that can pass a condition, each once, and perhaps some that don't. */
@SuppressWarnings("MustBeClosedChecker") // Source.reading takes over each stream.
sealed interface Access {
    /** Each lookup in a merge holds a store's iterator open, so more than these are read in turn and sorted. */
    int MOST_MERGED = 64;

    /** What an access reads from, and reports to. */
    record Source(
            RowReader store,
            Table table,
            Trace trace,
            @Nullable Join join) {
        /** Weighing a row costs nearly as much as reading it, so only the first and one in this many are weighed. */
        private static final int ROWS_PER_SAMPLE = 64;

        Source(RowReader store, Table table, Trace trace) {
            this(store, table, trace, null);
        }

        /** Takes over a store's stream, once there is memory for its rows. */
        RowIterator reading(Stream<Row> stream) {
            return joined(withRoom(RowIterator.reading(stream, trace::read)));
        }

        private RowIterator withRoom(RowIterator rows) {
            RowWidths.makeRoom(table, 1);
            int[] read = {0};
            return rows.where(row -> {
                if (read[0]++ % ROWS_PER_SAMPLE == 0) {
                    RowWidths.note(table, row);
                }
                return true;
            });
        }

        RowIterator joined(RowIterator rows) {
            return join == null ? rows : join.widen(rows, store, trace);
        }

        OptionalLong moves() {
            return store.moves(table);
        }

        /** For a sort that takes several passes. The action fails if a write since now may have reordered the rows. */
        Runnable requireUnchanged() {
            List<Runnable> checks = Stream.concat(
                            Stream.of(table), join == null ? Stream.empty() : join.related().stream())
                    .map(this::requireUnchanged)
                    .toList();
            return () -> checks.forEach(Runnable::run);
        }

        private Runnable requireUnchanged(Table read) {
            OptionalLong stamp = store.stamp(read);
            return () -> {
                if (store.moves(read).isPresent() && !store.stamp(read).equals(stamp)) {
                    throw new ChestnutException(
                            ErrorCode.CONFLICT,
                            "The rows of \"%s\" changed while they were being sorted. Try again, or ask for fewer."
                                    .formatted(read.name()));
                }
            };
        }
    }

    Plan plan();

    boolean inIdOrder();

    /** The rows. It skips those up to {@code afterId} only if they come {@link #inIdOrder}. */
    RowIterator open(Source source, @Nullable String afterId);

    /** How many rows it would read, or {@link Long#MAX_VALUE} if that takes reading {@code effort} rows to tell. */
    default long size(Source source, long effort) {
        try (RowIterator rows = open(source, null)) {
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
        public RowIterator open(Source source, @Nullable String afterId) {
            return source.reading(source.store().scan(source.table(), afterId));
        }
    }

    /** Rows by their ids, which are sorted. */
    record Keys(String keyName, List<String> ids) implements Access {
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
        public RowIterator open(Source source, @Nullable String afterId) {
            List<String> remaining = afterId == null
                    ? ids
                    : ids.stream()
                            .filter(id -> Values.compareText(id, afterId) > 0)
                            .toList();
            Iterator<Row> rows = Iterators.concat(
                    Iterators.transform(RowWidths.inBatches(source.store(), source.table(), remaining), batch -> {
                        source.trace().read(batch.size());
                        return batch.iterator();
                    }));
            return source.joined(() -> rows.hasNext() ? rows.next() : null);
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
        public RowIterator open(Source source, @Nullable String afterId) {
            RowWidths.makeRoom(source.table(), inIdOrder() ? values.size() : 1);
            String after = inIdOrder() ? afterId : null;
            List<Supplier<RowIterator>> parts = Lists.transform(
                    values, value -> () -> source.reading(source.store().lookup(source.table(), value, after)));
            return inIdOrder() ? RowIterator.merge(parts) : RowIterator.concat(parts);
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
        public RowIterator open(Source source, @Nullable String afterId) {
            return openByValue(source, false, null);
        }

        RowIterator openByValue(Source source, boolean descending, OrderedIndexes.@Nullable Position after) {
            if (from != null && to != null && Values.compare(from, to) > 0) {
                return RowIterator.of(List.of());
            }
            OrderedIndexes.Range range = new OrderedIndexes.Range(from, to, prefix, descending, after);
            OrderedIndexes ordered = source.store().ordered().orElseThrow();
            return source.reading(ordered.scan(source.table(), index, range));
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
        public RowIterator open(Source source, @Nullable String afterId) {
            if (inIdOrder()) {
                return RowIterator.merge(Lists.transform(parts, part -> () -> part.open(source, afterId)));
            }
            List<Supplier<RowIterator>> disjoint = new ArrayList<>();
            for (int i = 0; i < parts.size(); i++) {
                // A row belongs to the first branch that it passes, which needs no memory of the rows seen.
                Access part = parts.get(i);
                Condition branch = branches.get(i);
                Condition earlier = new Condition.Or(branches.subList(0, i));
                disjoint.add(() -> part.open(source, null).where(row -> branch.test(row) && !earlier.test(row)));
            }
            return RowIterator.concat(disjoint);
        }

        private static int iterators(Access access) {
            if (access instanceof Union union) {
                return union.parts().stream().mapToInt(Union::iterators).sum();
            }
            return access instanceof Lookup lookup ? lookup.values().size() : 1;
        }
    }
}
