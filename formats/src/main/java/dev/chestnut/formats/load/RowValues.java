package dev.chestnut.formats.load;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Schema;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.table.Table;
import dev.chestnut.formats.read.CellKind;
import dev.chestnut.formats.types.Notation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a file's rows and stored rows into one form, in which equal values have equal text. */
final class RowValues {
    private final List<String> fields;
    private final List<@Nullable Column> columns = new ArrayList<>();

    /** For these fields, which the stored table need not have. */
    RowValues(List<String> fields, Table table) {
        this.fields = fields;
        Map<String, Column> byName = table.columns().stream().collect(Collectors.toMap(Column::name, column -> column));
        fields.forEach(field -> columns.add(byName.get(field)));
    }

    /** For every field that the table has before a load, or after. */
    static RowValues ofAll(Schema schema, Table table) {
        return new RowValues(
                Stream.concat(table.schema().fields().stream(), schema.fields().stream())
                        .map(Field::name)
                        .distinct()
                        .toList(),
                table);
    }

    List<String> fields() {
        return fields;
    }

    /** The place of each field among a file's, or -1. */
    int[] placesIn(FileLoad load) {
        List<String> own = load.survey().fields();
        return fields.stream().mapToInt(own::indexOf).toArray();
    }

    @Nullable
    String[] of(Row row) {
        @Nullable String[] values = new String[fields.size()];
        for (int i = 0; i < values.length; i++) {
            Column column = columns.get(i);
            String text = column == null ? null : row.cells().get(column.storage());
            values[i] = column == null || text == null ? null : identity(column.type(), text);
        }
        return values;
    }

    /** A file's cells are read as the stored types, since one edited cell can turn its whole column to text. */
    @Nullable
    String[] of(FileLoad load, int[] places, @Nullable String[] cells) {
        @Nullable String[] values = new String[fields.size()];
        for (int i = 0; i < values.length; i++) {
            Column column = columns.get(i);
            String text = places[i] < 0 ? null : cells[places[i]];
            if (column == null || text == null) {
                values[i] = text;
            } else if (load.typeAt(places[i]) == FieldType.STRING) {
                Notation notation =
                        load.survey().columns().get(places[i]).reading().notation();
                values[i] = identity(
                        column.type(),
                        Objects.requireNonNullElse(notation.read(text, CellKind.TEXT, column.type()), text));
            } else {
                values[i] = identity(column.type(), text);
            }
        }
        return values;
    }

    private static String identity(FieldType type, String text) {
        Object value = Values.parse(type, text);
        return value == null ? text : Values.identity(value);
    }

    static long hash(@Nullable String[] values) {
        long hash = 0;
        for (String value : values) {
            hash = hash * 0x9E3779B97F4A7C15L + hash(value);
        }
        return hash;
    }

    static long hash(@Nullable String value) {
        return value == null ? 1 : Hashes.of(value);
    }

    /** How a message names a stored row: by its key, or else by its values. */
    static String describe(Table table, Row row) {
        return table.key().isEmpty()
                ? table.columns().stream()
                        .map(column -> row.cells().getOrDefault(column.storage(), ""))
                        .collect(Collectors.joining(","))
                : RowIds.display(row.id());
    }
}
