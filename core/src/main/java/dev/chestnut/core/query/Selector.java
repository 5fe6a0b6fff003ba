package dev.chestnut.core.query;

import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows that pass a filter, through an index where one helps. Every plan gives the same rows. Streams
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
        return new Selection(source, filter.condition(), order, demand).open(after).stream();
    }

    /** The rows in whatever order is cheapest. */
    @MustBeClosed
    public Stream<Row> selectUnordered(Table table, Filter filter, Trace trace) {
        Access.Source source = new Access.Source(store, table, trace);
        Access access = new Planner(source).plan(filter.condition());
        trace.planned(access.plan());
        return access.open(source, null).passing(filter.condition()).stream();
    }
}
