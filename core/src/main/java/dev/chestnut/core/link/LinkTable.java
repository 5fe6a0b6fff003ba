package dev.chestnut.core.link;

import dev.chestnut.api.FieldType;
import dev.chestnut.core.candidate.Questions;
import dev.chestnut.core.candidate.Warnings;
import dev.chestnut.core.rank.PlainText;
import dev.chestnut.core.read.ColumnView;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.TextColumn;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of a table that a call compares with, by their places in a column view. Safe for many threads. */
final class LinkTable {
    /** What the plain values, their counts and the index take, for each byte of the view. */
    private static final int GROWTH = 3;

    private static final int BYTES_WHEN_EMPTY = 4 << 20;

    final Shape shape;
    final List<String> ids;
    final StoredRows stored;
    final long bytes;

    /** The last correction by decisions, which holds for as long as these rows do. */
    volatile Lessons.@Nullable Corrected corrected;

    /** The number of each combination of the cells that must be the same. */
    private final Map<List<String>, Integer> blocks = new HashMap<>();

    /** All that decides how a table's rows are read, but for the rows. */
    record Shape(List<Column> on, List<Column> same, Column lead, List<List<String>> synonyms) {}

    /** @param view of the fields of {@code on}, and then those of {@code same} */
    LinkTable(Shape shape, ColumnView view) {
        this.shape = shape;
        this.ids = view.ids();
        this.bytes = BYTES_WHEN_EMPTY + (1 + GROWTH) * view.bytes();
        MemoryBudget.current().expect(GROWTH * view.bytes());
        List<TextColumn> same =
                view.columns().subList(shape.on().size(), view.columns().size());
        int[] numbers = new int[ids.size()];
        for (int row = 0; row < numbers.length && !same.isEmpty(); row++) {
            List<String> parts = new ArrayList<>();
            for (int i = 0; i < same.size(); i++) {
                // A stored cell that no longer fits its type reads as blank everywhere.
                parts.add(Objects.requireNonNullElse(
                        identity(shape.same().get(i), same.get(i).text(row)), ""));
            }
            numbers[row] = blocks.computeIfAbsent(parts, unseen -> blocks.size());
        }
        this.stored = new StoredRows(
                shape.on().stream().map(Column::field).toList(),
                view.columns().subList(0, shape.on().size()),
                numbers,
                shape.on().indexOf(shape.lead()),
                new PlainText(shape.synonyms()));
    }

    /** Negative for a row that is not among these. */
    int placeOf(String id) {
        return Collections.binarySearch(ids, id, Values::compareText);
    }

    InputRows read(Pairings.Cells cells, Warnings warnings) {
        int[] numbers = new int[cells.rows()];
        for (int row = 0; row < numbers.length && !cells.same().isEmpty(); row++) {
            List<@Nullable String> parts = new ArrayList<>();
            for (int i = 0; i < cells.same().size(); i++) {
                Column field = shape.same().get(i);
                parts.add(identity(field, cells.same().get(i).text(row)));
                if (parts.getLast() == null) {
                    warnings.add("Some input rows are unmatched because their cell for %s is not a valid %s."
                            .formatted(field.name(), field.type().id()));
                }
            }
            numbers[row] = blocks.getOrDefault(parts, Rows.NO_BLOCK);
        }
        return new InputRows(stored, stored.read(cells.on(), numbers));
    }

    /** Empty for a blank, and null for a cell that doesn't fit the type. */
    static @Nullable String identity(Column field, @Nullable String cell) {
        if (cell == null || Questions.isBlank(cell)) {
            return "";
        }
        Object value = Values.parse(field.type(), field.type() == FieldType.STRING ? cell : cell.strip());
        return value == null ? null : Values.identity(value);
    }
}
