package dev.chestnut.core.query;

import com.google.common.base.Preconditions;
import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows that pass an exact filter, through an index where one helps. Every plan gives the same rows. Streams
 * are lazy, take bounded memory, and must be closed.
 */
public final class Selector {
    private final RowStore store;

    public Selector(RowStore store) {
        this.store = store;
    }

    /** The rows in id order. */
    @MustBeClosed
    public Stream<Row> select(Table table, Filter filter) {
        return select(table, filter, Order.BY_ID, null, Demand.ALL, Trace.untimed());
    }

    /** The rows in an order, starting after a position if one is given. */
    @MustBeClosed
    Stream<Row> select(
            Table table, Filter filter, Order order, Order.@Nullable Position after, Demand demand, Trace trace) {
        Access.Source source = new Access.Source(store, table, trace);
        return new Selection(source, exact(filter), order, demand).open(after).stream();
    }

    /** The rows in whatever order is cheapest. */
    @MustBeClosed
    public Stream<Row> selectUnordered(Table table, Filter filter, Trace trace) {
        Access.Source source = new Access.Source(store, table, trace);
        Access access = new Planner(source).plan(exact(filter));
        trace.planned(access.plan());
        return access.open(source, null).where(filter).stream();
    }

    /** Whether the key or an index narrows a filter's exact conditions, so that selecting by them is no full scan. */
    public boolean narrows(Table table, Filter filter) {
        Planner planner = new Planner(new Access.Source(store, table, Trace.untimed()));
        return !(planner.plan(filter.condition()) instanceof Access.Scan);
    }

    private static Condition exact(Filter filter) {
        // Dropping them silently would select, and perhaps delete, more rows than were meant.
        Preconditions.checkArgument(filter.matches().isEmpty(), "A selector can't apply matches conditions");
        return filter.condition();
    }
}
