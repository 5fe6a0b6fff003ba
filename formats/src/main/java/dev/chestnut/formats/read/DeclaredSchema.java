package dev.chestnut.formats.read;

import dev.chestnut.api.FieldType;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a source states about its rows.
 *
 * @param key the headings of the columns that identify a row, if any do
 */
public record DeclaredSchema(List<Column> columns, List<String> key) {
    /**
     * @param type null if the source states none. A field is wider if the values need it, so whole numbers of any size
     *     are declared as {@code INTEGER}
     */
    public record Column(String heading, @Nullable FieldType type) {
        /** The kind of all its cells. */
        public CellKind kind() {
            return switch (type) {
                case STRING -> CellKind.STRING;
                case INTEGER, LONG, FLOAT -> CellKind.NUMBER;
                case BOOLEAN, DATE, TIMESTAMP, TIME, UUID -> CellKind.TEXT;
                case null -> CellKind.TEXT;
            };
        }
    }

    public List<String> headings() {
        return columns.stream().map(Column::heading).toList();
    }

    public CellKind[] kinds() {
        return columns.stream().map(Column::kind).toArray(CellKind[]::new);
    }
}
