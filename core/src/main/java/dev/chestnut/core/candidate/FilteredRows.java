package dev.chestnut.core.candidate;

import com.google.common.collect.Streams;
import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.read.RowWidths;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table that pass a filter, and the way to their values. A narrow filter's values are listed and ranked;
 * a broad one's come from the indexes and are checked against it. Safe for many threads.
 */
public final class FilteredRows {
    /** A filter that passes no more rows than this is narrow. */
    static final int NARROW_ROWS = 1000;

    /** Opens a new stream each time. */
    @FunctionalInterface
    public interface Rows {
        @MustBeClosed
        Stream<Row> open();
    }

    private final SearchContext context;
    private final Table table;
    private final Warnings warnings;
    private final Rows rows;
    private final @Nullable Predicate<Row> filter;
    private final @Nullable List<String> narrowIds;
    private final Map<Column, Set<String>> demanded = new HashMap<>();
    private final Map<Index, ValueSource> sources = new ConcurrentHashMap<>();
    private final Map<Index, ValueSource> scans = new ConcurrentHashMap<>();

    private FilteredRows(
            SearchContext context,
            Table table,
            Warnings warnings,
            Rows rows,
            @Nullable Predicate<Row> filter,
            @Nullable List<String> narrowIds) {
        this.context = context;
        this.table = table;
        this.warnings = warnings;
        this.rows = rows;
        this.filter = filter;
        this.narrowIds = narrowIds;
        if (filter instanceof Filter exact) {
            exact.demandedTexts()
                    .forEach(text -> demanded.computeIfAbsent(text.column(), unseen -> new HashSet<>())
                            .add(text.text()));
        }
    }

    public static FilteredRows whole(SearchContext context, Table table, Warnings warnings) {
        return new FilteredRows(context, table, warnings, () -> context.rows().scan(table, null), null, null);
    }

    /** The rows that pass a filter, whose {@code matches} conditions have been resolved. */
    public static FilteredRows of(SearchContext context, Table table, Filter filter, Trace trace, Warnings warnings) {
        Rows rows = () -> context.selector().selectUnordered(table, filter, trace);
        return filter.passesAll()
                ? new FilteredRows(context, table, warnings, rows, null, null)
                : of(context, table, rows, filter, warnings);
    }

    /** @param rows exactly the rows that pass the filter */
    public static FilteredRows of(
            SearchContext context, Table table, Rows rows, Predicate<Row> filter, Warnings warnings) {
        List<String> ids;
        try (Stream<Row> passing = rows.open()) {
            ids = passing.limit(NARROW_ROWS + 1).map(Row::id).toList();
        }
        return new FilteredRows(context, table, warnings, rows, filter, ids.size() > NARROW_ROWS ? null : ids);
    }

    /** The same view less some rows, so that a value which only they hold is no candidate. */
    public FilteredRows without(Set<String> ids) {
        if (ids.isEmpty()) {
            return this;
        }
        Predicate<Row> kept = row -> !ids.contains(row.id());
        return new FilteredRows(
                context, table, warnings, () -> rows.open().filter(kept), kept.and(this::passes), narrowIds);
    }

    public SearchContext context() {
        return context;
    }

    public Table table() {
        return table;
    }

    public Warnings warnings() {
        return warnings;
    }

    public boolean filtered() {
        return filter != null;
    }

    public boolean passes(Row row) {
        return filter == null || filter.test(row);
    }

    /** Whether the filter asks for other texts in this index's field, so that none of the value's rows need be read. */
    boolean rulesOut(Index index, IndexValue value) {
        Set<String> allowed =
                index.columns().size() == 1 ? demanded.get(index.columns().getFirst()) : null;
        return allowed != null && !allowed.contains(value.text());
    }

    @MustBeClosed
    public Stream<Row> rows() {
        return narrowIds == null ? rows.open() : get(narrowIds);
    }

    /** As {@link #rows}, in id order, which takes a read of the whole table. */
    @MustBeClosed
    Stream<Row> rowsById() {
        return context.rows().scan(table, null).filter(this::passes);
    }

    /** Reads, lazily, those of these rows that are still in the view. */
    public Stream<Row> get(List<String> ids) {
        return Streams.stream(RowWidths.inBatches(context.rows(), table, ids))
                .flatMap(List::stream)
                .filter(this::passes);
    }

    /** The values of an index, which need not be one that the table has. */
    public ValueSource values(Index index) {
        return sources.computeIfAbsent(
                index,
                unseen -> narrowIds == null && isSearchable(index) ? new IndexedValues(this, index) : scan(index));
    }

    /** The values of an index, found by reading the view's rows. */
    public ValueSource scan(Index index) {
        return scans.computeIfAbsent(index, unseen -> ScannedValues.read(this, index));
    }

    /** Whether the stores can search an index's values. */
    public boolean isSearchable(Index index) {
        return index.fuzzy()
                && !table.unfilled().contains(index.storage())
                && !table.unspelled().contains(index.storage());
    }
}
