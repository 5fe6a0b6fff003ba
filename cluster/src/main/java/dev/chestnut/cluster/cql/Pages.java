package dev.chestnut.cluster.cql;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.google.common.base.Strings;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import dev.chestnut.core.schema.Values;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a query, fetched as they are needed. Pages start small, and grow as far as the size of the rows allows. */
public final class Pages extends AbstractIterator<Row> {
    private static final int FIRST_ROWS = 32;
    private static final int MOST_ROWS = 5000;
    private static final int GROWTH = 8;
    private static final long BYTES_IN_MEMORY = 4 << 20;

    /** What a row costs beside its cells. */
    private static final int ROW_OVERHEAD = 100;

    private final Cql cql;
    private final BoundStatement statement;
    private final long mostBytes;
    private AsyncResultSet page;
    private long rows;
    private long bytes;

    /**
     * Goes on from a first page.
     *
     * @param sharers how many are being read at once
     */
    public Pages(Cql cql, BoundStatement statement, AsyncResultSet first, int sharers) {
        this.cql = cql;
        this.statement = statement;
        this.page = first;
        this.mostBytes = BYTES_IN_MEMORY / sharers;
    }

    /** The rows of queries that are each in the order of their first column, a row id, merged in that order. */
    public static Iterator<Row> merged(Cql cql, List<BoundStatement> queries) {
        List<AsyncResultSet> firsts = cql.all(
                queries.stream().map(query -> query.setPageSize(FIRST_ROWS)).toList());
        List<Pages> all = IntStream.range(0, queries.size())
                .mapToObj(i -> new Pages(cql, queries.get(i), firsts.get(i), queries.size()))
                .toList();
        return all.size() == 1
                ? all.getFirst()
                : Iterators.mergeSorted(all, Comparator.comparing(row -> text(row, 0), Values::compareText));
    }

    /** A text cell, which is empty if it is null. */
    public static String text(Row row, int column) {
        return Strings.nullToEmpty(row.getString(column));
    }

    @Override
    protected @Nullable Row computeNext() {
        Row row;
        while ((row = page.one()) == null) {
            if (!page.hasMorePages()) {
                return endOfData();
            }
            long fitting = Math.min(rows * GROWTH, mostBytes * rows / Math.max(1, bytes));
            page = cql.run(statement
                    .setPagingState(page.getExecutionInfo().getPagingState())
                    .setPageSize(Math.clamp(fitting, 2, MOST_ROWS)));
        }
        rows++;
        bytes += ROW_OVERHEAD;
        for (int i = 0; i < row.size(); i++) {
            ByteBuffer cell = row.getBytesUnsafe(i);
            bytes += cell == null ? 0 : cell.remaining();
        }
        return row;
    }
}
