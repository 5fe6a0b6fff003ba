package dev.chestnut.core.query;

import dev.chestnut.core.query.Order.Position;
import dev.chestnut.core.table.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that pass an exact condition which no index narrows, in id order.
 *
 * <p>Such a page often fills early, and reading the columns would then cost far more than it saves. So this starts as a
 * plain scan. It goes over to the columns if few rows pass, and either much of the table is likely to be read or these
 * same rows have been scanned before.
 */
final class SparseScan implements RowIterator {
    private static final int TRIAL_ROWS = 2_000;

    /** Reading a row by its id costs about as much as scanning this many. */
    private static final int COST_OF_A_LOOKUP = 4;

    private final Access.Source source;
    private final TableColumns columns;
    private final Condition condition;
    private final int most;
    private final RowIterator scan;
    private @Nullable RowIterator rest;
    private long read;
    private long passed;

    SparseScan(Access.Source source, TableColumns columns, Condition condition, @Nullable Position after, int most) {
        this.source = source;
        this.columns = columns;
        this.condition = condition;
        this.most = most;
        this.scan = new Access.Scan().open(source, after == null ? null : after.id());
        source.trace().planned(Plan.SCAN);
    }

    @Override
    public @Nullable Row next() {
        while (rest == null) {
            Row row = scan.next();
            if (row == null) {
                return null;
            }
            boolean passes = condition.test(row);
            passed += passes ? 1 : 0;
            if (++read % TRIAL_ROWS == 0 && passed < most && areColumnsWorthIt()) {
                ColumnScan others = ColumnScan.open(source, columns, condition, List.of());
                rest = others == null
                        ? scan.passing(condition)
                        : others.list(Order.BY_ID, new Position(null, row.id()), (int) (most - passed));
            }
            if (passes) {
                return row;
            }
        }
        return rest.next();
    }

    private boolean areColumnsWorthIt() {
        if (passed * COST_OF_A_LOOKUP > read) {
            return false;
        }
        double likelyRows = (double) read * most / (passed + 1);
        return likelyRows > source.store().count(source.table()) / 2.0 || (read == TRIAL_ROWS && columns.noteScan());
    }

    @Override
    public void close() {
        scan.close();
    }
}
