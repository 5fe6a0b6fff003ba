package dev.chestnut.core.query;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.chestnut.core.query.Order.Position;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.RowWidths;
import dev.chestnut.core.read.TableCache;
import dev.chestnut.core.table.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.Spliterators;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Filters, sorts and groups a table by its columns in memory, and reads from the store only the rows that it lists. */
final class ColumnScan {
    /** For a first page of up to this many rows, picking them out is quicker than sorting the table. */
    private static final int MOST_PICKED = 20_000;

    private static final int ROWS_OF_A_STEP = 1024;
    private static final int BYTES_TO_SORT_A_ROW = 100;

    /** Every row's number, in an order. Each further page is then a binary search away. */
    private record Sorted(Order order) implements TableCache.Key<int[]> {}

    private final Access.Source source;
    private final TableCache.Shelf cache;
    private final TableColumns.View view;
    private final IntPredicate passes;
    private final int rows;
    private int untraced;

    private ColumnScan(Access.Source source, TableCache.Shelf cache, TableColumns.View view, Condition condition) {
        this.source = source;
        this.cache = cache;
        this.view = view;
        this.passes = ColumnFilter.of(condition, view);
        this.rows = view.ids().size();
    }

    /**
     * Null if the rows themselves must be read.
     *
     * @param further what will be sorted, grouped or measured
     */
    static @Nullable ColumnScan open(
            Access.Source source, TableColumns columns, Condition condition, List<Attribute> further) {
        TableColumns.View view = condition.isFuzzy()
                ? null
                : columns.view(Stream.concat(ColumnFilter.attributes(condition), further.stream())
                        .toList());
        return view == null ? null : new ColumnScan(source, columns.cache(), view, condition);
    }

    /** The attributes that an order needs columns for. */
    static List<Attribute> attributes(Order order) {
        return Lists.transform(valueKeys(order), Order::attribute);
    }

    /** Whether a page in this order can be found without sorting. */
    static boolean isSorted(TableColumns columns, Order order) {
        return columns.cache().get(new Sorted(order)) != null;
    }

    void addTo(Grouping grouping) {
        List<Attribute> attributes = grouping.attributes();
        ValueColumn[] columns = attributes.stream().map(view::of).toArray(ValueColumn[]::new);
        @Nullable Object[] values = new Object[columns.length];
        for (int row = 0; row < rows; row++) {
            if (test(row)) {
                for (int i = 0; i < columns.length; i++) {
                    values[i] = columns[i].value(row);
                    if (values[i] == null) {
                        grouping.noteNull(
                                attributes.get(i),
                                columns[i].row(row, view.ids().get(row)));
                    }
                }
                grouping.add(values);
            }
        }
        trace();
    }

    /** Up to {@code most} rows. */
    RowIterator list(Order order, @Nullable Position after, int most) {
        int[] sorted = order.byId() ? null : cache.get(new Sorted(order));
        if (!order.byId() && sorted == null && after == null && most <= MOST_PICKED) {
            List<Integer> first = IntStream.range(0, rows)
                    .filter(this::test)
                    .boxed()
                    .collect(Comparators.least(most, comparator(order)));
            return read(first.stream().mapToInt(Integer::intValue).iterator());
        }
        IntUnaryOperator rowAt =
                order.byId() ? inIdOrder(order.descending()) : at(sorted == null ? sort(order) : sorted);
        int from = after == null ? 0 : firstAfter(rowAt, order, after);
        return read(Spliterators.iterator(IntStream.range(from, rows)
                .map(rowAt)
                .filter(this::test)
                .limit(most)
                .spliterator()));
    }

    private boolean test(int row) {
        if (++untraced == ROWS_OF_A_STEP) {
            trace();
        }
        return passes.test(row);
    }

    private void trace() {
        source.trace().read(untraced);
        untraced = 0;
    }

    private RowIterator read(PrimitiveIterator.OfInt numbers) {
        return new RowIterator() {
            private Iterator<Row> batch = Collections.emptyIterator();

            @Override
            public @Nullable Row next() {
                if (!batch.hasNext()) {
                    List<String> ids = new ArrayList<>();
                    while (ids.size() < ROWS_OF_A_STEP && numbers.hasNext()) {
                        ids.add(view.ids().get(numbers.nextInt()));
                    }
                    trace();
                    batch = Iterators.concat(Iterators.transform(
                            RowWidths.inBatches(source.store(), source.table(), ids), List::iterator));
                }
                return batch.hasNext() ? batch.next() : null;
            }
        };
    }

    private int[] sort(Order order) {
        MemoryBudget.current().expect((long) BYTES_TO_SORT_A_ROW * rows);
        int[] sorted =
                IntStream.range(0, rows).map(inIdOrder(idsDescend(order))).toArray();
        for (Order key : valueKeys(order).reversed()) {
            sorted = view.of(key.attribute()).sort(sorted, key.descending());
            trace();
        }
        cache.put(new Sorted(order), sorted, (long) Integer.BYTES * rows);
        return sorted;
    }

    private Comparator<Integer> comparator(Order order) {
        Comparator<Integer> rest = idsDescend(order) ? Comparator.reverseOrder() : Comparator.naturalOrder();
        for (Order key : valueKeys(order).reversed()) {
            ValueColumn column = view.of(key.attribute());
            Comparator<Integer> byValue =
                    (left, right) -> Order.compareValues(column.value(left), column.value(right), key.descending());
            rest = byValue.thenComparing(rest);
        }
        return rest;
    }

    private int firstAfter(IntUnaryOperator rowAt, Order order, Position after) {
        int low = 0;
        for (int high = rows; low < high; ) {
            int middle = (low + high) >>> 1;
            int row = rowAt.applyAsInt(middle);
            Position position = order.positionOf(
                    view.ids().get(row), attribute -> view.of(attribute).value(row));
            if (order.compare(position, after) > 0) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private IntUnaryOperator inIdOrder(boolean descending) {
        return place -> descending ? rows - 1 - place : place;
    }

    private static IntUnaryOperator at(int[] sorted) {
        return place -> sorted[place];
    }

    /** The parts of an order that come before the id. */
    private static List<Order> valueKeys(Order order) {
        return order.keys().stream().takeWhile(key -> !key.byId()).toList();
    }

    private static boolean idsDescend(Order order) {
        return order.keys().stream()
                .filter(Order::byId)
                .findFirst()
                .orElse(order)
                .descending();
    }
}
