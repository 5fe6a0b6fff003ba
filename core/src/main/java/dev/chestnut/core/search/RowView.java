package dev.chestnut.core.search;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Trace;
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
final class RowView {
    /** A filter that passes no more rows than this is narrow. */
    static final int NARROW_ROWS = 1000;

    private static final int ROWS_PER_READ = 128;

    /** Opens a new stream each time. */
    @FunctionalInterface
    interface Rows {
        @MustBeClosed
        Stream<Row> open();
    }

    private final Stores stores;
    private final Table table;
    private final Warnings warnings;
    private final Rows rows;
    private final @Nullable Predicate<Row> filter;
    private final @Nullable List<String> narrowIds;
    private final Map<Column, Set<String>> demanded = new HashMap<>();
    private final Map<Index, ValueSource> sources = new ConcurrentHashMap<>();
    private final Map<Index, ValueSource> scans = new ConcurrentHashMap<>();

    private RowView(
            Stores stores,
            Table table,
            Warnings warnings,
            Rows rows,
            @Nullable Predicate<Row> filter,
            @Nullable List<String> narrowIds) {
        this.stores = stores;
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

    static RowView whole(Stores stores, Table table, Warnings warnings) {
        return new RowView(stores, table, warnings, () -> stores.rows().scan(table, null), null, null);
    }

    /** The rows that pass a filter, whose {@code matches} conditions have been resolved. */
    static RowView of(Stores stores, Table table, Filter filter, Trace trace, Warnings warnings) {
        Rows rows = () -> stores.selector().selectUnordered(table, filter, trace);
        return filter.passesAll()
                ? new RowView(stores, table, warnings, rows, null, null)
                : of(stores, table, rows, filter, warnings);
    }

    /** @param rows exactly the rows that pass the filter */
    static RowView of(Stores stores, Table table, Rows rows, Predicate<Row> filter, Warnings warnings) {
        List<String> ids;
        try (Stream<Row> passing = rows.open()) {
            ids = passing.limit(NARROW_ROWS + 1).map(Row::id).toList();
        }
        return new RowView(stores, table, warnings, rows, filter, ids.size() > NARROW_ROWS ? null : ids);
    }

    Stores stores() {
        return stores;
    }

    Table table() {
        return table;
    }

    Warnings warnings() {
        return warnings;
    }

    boolean filtered() {
        return filter != null;
    }

    boolean passes(Row row) {
        return filter == null || filter.test(row);
    }

    /** Whether the filter asks for other texts in this index's field, so that none of the value's rows need be read. */
    boolean rulesOut(Index index, IndexValue value) {
        Set<String> allowed =
                index.columns().size() == 1 ? demanded.get(index.columns().getFirst()) : null;
        return allowed != null && !allowed.contains(value.text());
    }

    @MustBeClosed
    Stream<Row> rows() {
        return narrowIds == null ? rows.open() : get(narrowIds);
    }

    /** As {@link #rows}, in id order, which takes a read of the whole table. */
    @MustBeClosed
    Stream<Row> rowsById() {
        return stores.rows().scan(table, null).filter(this::passes);
    }

    /** Reads, lazily, those of these rows that are still in the view. */
    Stream<Row> get(List<String> ids) {
        return Lists.partition(ids, ROWS_PER_READ).stream()
                .flatMap(some -> stores.rows().get(table, some).stream())
                .filter(this::passes);
    }

    /** The values of an index, which need not be one that the table has. */
    ValueSource values(Index index) {
        return sources.computeIfAbsent(
                index, unseen -> narrowIds == null && searchable(index) ? new IndexedValues(this, index) : scan(index));
    }

    /** The values of an index, found by reading the view's rows. */
    ValueSource scan(Index index) {
        return scans.computeIfAbsent(index, unseen -> ScannedValues.read(this, index));
    }

    private boolean searchable(Index index) {
        return index.fuzzy()
                && !table.unfilled().contains(index.storage())
                && !table.unspelled().contains(index.storage());
    }
}
