package dev.chestnut.core.search;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.candidate.FilteredRows;
import dev.chestnut.core.candidate.Questions;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Narrows a table to the rows that equal an input row in some fields. A blank equals a blank. Safe for many threads. */
final class SameRows {
    private static final int VIEWS_KEPT = 256;

    private final FilteredRows whole;
    private final List<Column> columns;
    private final Index key;
    private final @Nullable Index stored;
    private final Cache<List<String>, FilteredRows> views =
            CacheBuilder.newBuilder().maximumSize(VIEWS_KEPT).build();

    SameRows(FilteredRows whole, List<Column> columns) {
        this.whole = whole;
        this.columns = columns;
        this.key = Index.madeUp(columns);
        this.stored = whole.table().readyIndexes().stream()
                .filter(index -> columns.containsAll(index.columns()))
                .max(Comparator.comparingInt(index -> index.columns().size()))
                .orElse(null);
    }

    /** Whether the equal rows are found without holding the whole table's cells in memory. */
    boolean isIndexed() {
        return columns.isEmpty() || stored != null;
    }

    /** The rows equal to these cells, one for each field. Empty, with a warning, if a cell doesn't fit its type. */
    Optional<FilteredRows> equalTo(List<String> cells) {
        if (columns.isEmpty()) {
            return Optional.of(whole);
        }
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < cells.size(); i++) {
            String part = identity(columns.get(i), cells.get(i));
            if (part == null) {
                whole.warnings()
                        .add("Some input rows are unmatched because their cell for %s is not a valid %s."
                                .formatted(
                                        columns.get(i).name(),
                                        columns.get(i).type().id()));
                return Optional.empty();
            }
            parts.add(part);
        }
        return Optional.of(views.asMap().computeIfAbsent(parts, this::view));
    }

    private FilteredRows view(List<String> parts) {
        Predicate<Row> equal = row -> partsOf(row).equals(parts) && whole.passes(row);
        return FilteredRows.of(whole.context(), whole.table(), () -> rowsAround(parts, equal), equal, whole.warnings());
    }

    @MustBeClosed
    private Stream<Row> rowsAround(List<String> parts, Predicate<Row> equal) {
        Index index = stored == null ? key : stored;
        List<String> indexed = index.columns().stream()
                .map(column -> parts.get(columns.indexOf(column)))
                .toList();
        if (indexed.stream().allMatch(String::isEmpty)) {
            return whole.rows().filter(equal); // No index holds the rows that have no value.
        }
        IndexValue value = new IndexValue(index.storage(), indexed);
        return stored == null
                ? whole.scan(key).rows(value).filter(equal)
                : whole.context().rows().lookup(whole.table(), value, null).filter(equal);
    }

    private List<String> partsOf(Row row) {
        IndexValue value = key.valueOf(row);
        return value == null ? Collections.nCopies(columns.size(), "") : value.parts();
    }

    private static @Nullable String identity(Column column, String cell) {
        if (Questions.isBlank(cell)) {
            return "";
        }
        Object value = Values.parse(column.type(), column.type() == FieldType.STRING ? Values.nfc(cell) : cell.strip());
        return value == null ? null : Values.identity(value);
    }
}
