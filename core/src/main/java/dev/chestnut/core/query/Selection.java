package dev.chestnut.core.query;

import dev.chestnut.core.query.Order.Position;
import dev.chestnut.core.spi.OrderedIndexes;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows that pass a condition, in an order.
 *
 * <p>Where the access that narrows best also gives the order, its rows are streamed. Otherwise they are sorted in
 * passes, each keeping only the first rows after the last row returned, so memory stays bounded however many are asked for.
 *
 * <p>Often a second access gives the order but doesn't narrow: a scan for id order, or the sorted field's index. Which
 * is cheaper depends on how many rows pass and where they lie, and no statistics are kept. So after a head start for the
 * narrow one the two are read in step, and the first to finish answers. That costs at most twice the better plan.
 */
final class Selection {
    private static final int HEAD_START = 2_000;

    private final Access.Source source;
    private final Condition condition;
    private final Order order;
    private final Demand demand;
    private final Access narrow;

    /** Gives the order, or as an index its part that has values. */
    private final @Nullable Access ordering;

    Selection(Access.Source source, Condition condition, Order order, Demand demand) {
        this(source, condition, order, demand, new Planner(source).plan(condition));
    }

    Selection(Access.Source source, Condition condition, Order order, Demand demand, Access narrow) {
        this.source = source;
        this.condition = condition;
        this.order = order;
        this.demand = demand;
        Planner planner = new Planner(source);
        this.narrow = narrow;
        if (order.byId()) {
            this.ordering = order.descending() ? null : new Access.Scan();
        } else {
            this.ordering = order.thenBy().isEmpty() ? planner.ordering(condition, order.attribute()) : null;
        }
    }

    /** As {@link #open(Position)}, but through the table's columns where that saves reading most of its rows. */
    RowIterator open(@Nullable Position after, TableColumns columns) {
        if (ordering instanceof Access.Scan && narrow instanceof Access.Scan && !condition.isFuzzy()) {
            return new SparseScan(source, columns, condition, after, demand.rows());
        }
        boolean sorts =
                ordering == null && !(narrow.inIdOrder() && order.thenBy().isEmpty() && followsIds(after));
        if (sorts && (narrow instanceof Access.Scan || (after != null && isWorthSortingAll(columns)))) {
            ColumnScan scan = ColumnScan.open(source, columns, condition, ColumnScan.attributes(order));
            if (scan != null) {
                source.trace().planned(Plan.SCAN.thenSorted());
                return scan.list(order, after, demand.rows());
            }
        }
        return open(after);
    }

    /** Each further page would otherwise read all that the index gives. */
    private boolean isWorthSortingAll(TableColumns columns) {
        long many = ColumnScan.isSorted(columns, order)
                ? HEAD_START
                : Math.max(HEAD_START, source.store().count(source.table()) / 100);
        return narrow.size(source, many) > many;
    }

    RowIterator open(@Nullable Position after) {
        if (!order.thenBy().isEmpty()) {
            return new Passes(after);
        }
        if (after != null && after.value() == null && !order.byId()) {
            return withoutValue(after);
        }
        if (narrow.inIdOrder() && followsIds(after)) {
            source.trace().planned(narrow.plan());
            return CheckedLookups.open(narrow, source, after == null ? null : after.id())
                    .passing(condition);
        }
        if (ordering instanceof Access.Range range && (narrow instanceof Access.Scan || narrow.equals(range))) {
            source.trace().planned(range.plan());
            return RowIterator.concat(List.of(() -> inOrder(range, after).passing(condition), () -> {
                RowIterator rest = withoutValue(null);
                source.trace().planned(range.plan());
                return rest;
            }));
        }
        return new Passes(after);
    }

    /** Whether the rest of the order is plain id order, as it is when every row has the same value. */
    private boolean followsIds(@Nullable Position after) {
        if (order.descending() || order.byId()) {
            return !order.descending();
        }
        NavigableSet<Object> values = Planner.allowedValues(condition, order.attribute());
        return values != null
                && values.size() == 1
                && (after == null || Order.compareValues(after.value(), values.first(), false) == 0);
    }

    /** The end of the order: the rows that no index on the sorted field holds. */
    private RowIterator withoutValue(@Nullable Position after) {
        if (demandsValue()) {
            return RowIterator.of(List.of());
        }
        Condition lacking = Condition.allOf(List.of(condition, new Condition.IsNull(order.attribute())));
        return new Selection(source, lacking, new Order(Attribute.BuiltIn.ID, order.descending()), demand).open(after);
    }

    /** Whether every row that passes has a value to sort by, as each has of its key. */
    private boolean demandsValue() {
        if (order.attribute() instanceof Attribute.Stored(Column column)
                && source.table().key().contains(column)) {
            return true;
        }
        return condition.conjuncts().stream()
                .anyMatch(part ->
                        part instanceof Condition.OnValue on && on.attribute().equals(order.attribute()));
    }

    private RowIterator inOrder(Access access, @Nullable Position after) {
        if (access instanceof Access.Range range) {
            OrderedIndexes.Position resume = after == null
                    ? null
                    : new OrderedIndexes.Position(Objects.requireNonNull(after.value()), after.id());
            return range.openByValue(source, order.descending(), resume);
        }
        return access.open(source, after == null ? null : after.id());
    }

    private final class Passes implements RowIterator {
        private @Nullable Position after;
        private FirstItems<Row> kept = noRows();
        private boolean more = true;
        private @Nullable Runnable unchanged;

        Passes(@Nullable Position after) {
            this.after = after;
            source.trace().planned(narrow.plan().thenSorted());
        }

        @Override
        public @Nullable Row next() {
            Map.Entry<Position, Row> first = kept.poll();
            if (first == null && more) {
                Runnable sinceLastPass = unchanged;
                // A row's id never changes, so no write can move it in id order.
                unchanged = order.byId() ? null : source.requireUnchanged();
                pass();
                if (sinceLastPass != null) {
                    sinceLastPass.run();
                }
                first = kept.poll();
            }
            if (first == null) {
                return null;
            }
            after = first.getKey();
            return first.getValue();
        }

        private void pass() {
            Access rival = after != null && after.value() == null && !order.byId() ? null : ordering;
            FirstItems<Row> sorted = noRows();
            FirstItems<Row> streamed = noRows();
            try (RowIterator narrowRows = openNarrow(rival);
                    RowIterator rivalRows =
                            RowIterator.concat(List.of(() -> inOrder(Objects.requireNonNull(ordering), after)))) {
                long read = 0;
                for (Row row = narrowRows.next(); row != null; row = narrowRows.next()) {
                    offer(sorted, row);
                    if (rival == null || ++read <= HEAD_START) {
                        continue;
                    }
                    Row ordered = rivalRows.next();
                    if (ordered != null) {
                        offer(streamed, ordered);
                    }
                    if (streamed.full() || (ordered == null && (order.byId() || demandsValue()))) {
                        source.trace().planned(rival.plan());
                        sorted.discard();
                        kept = streamed;
                        more = ordered != null;
                        return;
                    }
                    if (ordered == null) {
                        // The index has run out, and only the narrow access finds the rows with no value.
                        rival = null;
                    }
                }
            }
            streamed.discard();
            kept = sorted;
            more = sorted.overflowed();
        }

        /** With no rival to keep in step with, rows that are slow to test are first filtered on all cores. */
        private RowIterator openNarrow(@Nullable Access rival) {
            RowIterator rows = CheckedLookups.open(narrow, source, null);
            return rival == null && condition.isFuzzy() ? rows.passing(condition) : rows;
        }

        private void offer(FirstItems<Row> to, Row row) {
            if (condition.test(row)) {
                Position position = order.positionOf(row);
                if (after == null || order.compare(position, after) > 0) {
                    to.offer(position, () -> demand.trim(row));
                }
            }
        }

        private FirstItems<Row> noRows() {
            return new FirstItems<>(order, demand.rows(), FirstItems::weigh);
        }
    }
}
