package dev.chestnut.core.link;

import com.google.common.base.Strings;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.MatchRequest.Pairing;
import dev.chestnut.api.Option;
import dev.chestnut.core.candidate.Questions;
import dev.chestnut.core.read.TextColumn;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which input columns are compared with which fields.
 *
 * @param on in the table's order, so that the order of the options changes no score
 * @param lead the field that was named first
 */
record Pairings(List<Paired> on, List<Paired> same, Column lead) {
    /** A field, and the columns whose cells are joined by spaces to compare with it. */
    record Paired(Column field, List<Integer> columns, boolean partOfAName) {}

    /** A cell for each of {@code on} and each of {@code same}, in the form that they would be stored in. */
    record Cells(List<TextColumn> on, List<TextColumn> same) {
        int rows() {
            return on.getFirst().rows();
        }
    }

    static Pairings of(Table table, InputTable input, List<Pairing> on, List<Pairing> same) {
        List<Paired> paired = on.stream()
                .collect(Collectors.groupingBy(
                        pairing -> field(table, pairing.field()),
                        Collectors.mapping(pairing -> input.find(pairing.column()), Collectors.toList())))
                .entrySet()
                .stream()
                .map(entry -> new Paired(entry.getKey(), entry.getValue(), isPartOfAName(table, on, entry.getKey())))
                .sorted(Comparator.comparingInt(each -> table.columns().indexOf(each.field())))
                .toList();
        requireFew(paired.size());
        return new Pairings(
                paired,
                same.stream()
                        .map(pairing ->
                                new Paired(field(table, pairing.field()), List.of(input.find(pairing.column())), false))
                        .toList(),
                field(table, on.getFirst().field()));
    }

    /** Whether a field is a given or a family name whose column, with the whole name, is paired with the other too. */
    private static boolean isPartOfAName(Table table, List<Pairing> on, Column field) {
        return on.stream().collect(Collectors.groupingBy(Pairing::column)).values().stream()
                .map(pairings -> pairings.stream()
                        .map(pairing -> field(table, pairing.field()))
                        .toList())
                .anyMatch(fields -> fields.contains(field)
                        && fields.size() == 2
                        && fields.stream().anyMatch(each -> Heading.GIVEN_NAME.fits(each.name()))
                        && fields.stream().anyMatch(each -> Heading.FAMILY_NAME.fits(each.name())));
    }

    /** The family name stands before a comma, or else last. */
    private static String partOf(String name, boolean given) {
        int comma = name.indexOf(',');
        int space = name.strip().lastIndexOf(' ');
        if (comma >= 0) {
            return (given ? name.substring(comma + 1) : name.substring(0, comma)).strip();
        }
        return (given ? name.strip().substring(0, space + 1) : name.strip().substring(space + 1)).strip();
    }

    static void requireFew(int fields) {
        if (fields > StoredRows.MOST_FIELDS) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "At most %s fields can be compared, not %s. Choose them with %s."
                            .formatted(StoredRows.MOST_FIELDS, fields, Option.ON));
        }
    }

    /** A field is named by its name or, failing that, by its label. */
    static Column field(Table table, String name) {
        return table.columns().stream()
                .filter(column -> table.schema().field(name).isEmpty()
                        && column.field().label().equals(name))
                .findFirst()
                .orElseGet(() -> table.column(name));
    }

    List<Column> onFields() {
        return on.stream().map(Paired::field).toList();
    }

    List<Column> sameFields() {
        return same.stream().map(Paired::field).toList();
    }

    /** One input row as a decision holds it: every paired field's cell, with a blank as empty text. */
    Map<String, String> row(Cells cells, int row, Function<Column, String> key) {
        Map<String, String> input = new HashMap<>();
        for (int i = 0; i < same.size(); i++) {
            input.put(
                    key.apply(same.get(i).field()),
                    Strings.nullToEmpty(cells.same().get(i).text(row)));
        }
        for (int i = 0; i < on.size(); i++) {
            input.put(
                    key.apply(on.get(i).field()),
                    Strings.nullToEmpty(cells.on().get(i).text(row)));
        }
        return input;
    }

    Cells read(InputTable input) {
        List<Paired> all = Stream.concat(on.stream(), same.stream()).toList();
        List<TextColumn.Builder> builders =
                all.stream().map(paired -> new TextColumn.Builder()).toList();
        input.forEach(row -> {
            for (int i = 0; i < all.size(); i++) {
                builders.get(i).add(cell(input, row, all.get(i)));
            }
        });
        List<TextColumn> columns =
                builders.stream().map(TextColumn.Builder::build).toList();
        return new Cells(columns.subList(0, on.size()), columns.subList(on.size(), columns.size()));
    }

    static @Nullable String cell(InputTable input, List<@Nullable String> row, Paired paired) {
        List<String> parts = new ArrayList<>(1);
        for (int column : paired.columns()) {
            String cell = row.get(column);
            if (cell != null && !Questions.isBlank(cell)) {
                parts.add(
                        paired.partOfAName()
                                ? partOf(
                                        cell,
                                        Heading.GIVEN_NAME.fits(paired.field().name()))
                                : asStored(input, column, cell, paired.field().type()));
            }
        }
        return parts.isEmpty() ? null : parts.size() == 1 ? parts.getFirst() : String.join(" ", parts);
    }

    /** So that 23/06/2031 equals the stored date. A cell that only fits a wider type is still worth comparing. */
    private static String asStored(InputTable input, int column, String cell, FieldType type) {
        String stored = type == FieldType.STRING ? cell : input.stored(column, cell, type);
        if (stored == null && (type == FieldType.INTEGER || type == FieldType.LONG)) {
            stored = input.stored(column, cell, FieldType.FLOAT);
        } else if (stored == null && type == FieldType.DATE) {
            stored = input.stored(column, cell, FieldType.TIMESTAMP);
        }
        return Objects.requireNonNullElse(stored, cell);
    }
}
