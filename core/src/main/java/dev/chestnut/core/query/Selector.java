package dev.chestnut.core.query;

import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows that pass a filter, through an index where one helps. Every plan gives the same rows. Streams
 * are lazy, take bounded memory, and must be closed.
 */
public final class Selector {
    private final RowReader store;
    private final @Nullable Join join;
    private final @Nullable Snapshot snapshot;

    public Selector(RowReader store) {
        this.store = store;
        this.join = null;
        this.snapshot = null;
    }

    /** One that follows relations, and keeps the columns of what it scans for later queries. */
    Selector(Snapshot snapshot, Join join) {
        this.store = snapshot.rows();
        this.join = join;
        this.snapshot = snapshot;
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
        Access.Source source = new Access.Source(store, table, trace, join);
        Selection selection = new Selection(source, filter.condition(), order, demand);
        TableColumns columns = columns(source);
        return (columns == null ? selection.open(after) : selection.open(after, columns)).stream();
    }

    /** The rows in whatever order is cheapest. */
    @MustBeClosed
    public Stream<Row> selectUnordered(Table table, Filter filter, Trace trace) {
        Access.Source source = new Access.Source(store, table, trace, join);
        Access access = new Planner(source).plan(filter.condition());
        trace.planned(access.plan());
        return CheckedLookups.open(access, source, null).passing(filter.condition()).stream();
    }

    /** Folds the rows into their groups. */
    void group(Table table, Filter filter, Grouping grouping, Trace trace) {
        Access.Source source = new Access.Source(store, table, trace, join);
        Condition condition = filter.condition();
        Access access = new Planner(source).plan(condition);
        trace.planned(access.plan());
        TableColumns columns = access instanceof Access.Scan ? columns(source) : null;
        ColumnScan scan = columns == null ? null : ColumnScan.open(source, columns, condition, grouping.attributes());
        if (scan != null) {
            scan.addTo(grouping);
            return;
        }
        try (Stream<Row> rows = CheckedLookups.open(access, source, null).passing(condition).stream()) {
            rows.forEach(grouping::add);
        }
    }

    /** Columns stand in for the rows only where those hold still, and the read takes in no other table's. */
    private @Nullable TableColumns columns(Access.Source source) {
        boolean alone = join != null && join.related().isEmpty();
        return snapshot != null && alone && source.moves().isEmpty()
                ? new TableColumns(source, snapshot.cache(source.table()))
                : null;
    }
}
