package dev.chestnut.core.query;

import dev.chestnut.api.FieldType;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.RowIds;
import org.jspecify.annotations.Nullable;

/** Something about a row that a query can test, sort by or group by: a field or a form of it, its id or its source. */
public sealed interface Attribute permits Attribute.Stored, Attribute.BuiltIn, DatePart, Caseless {

    String label();

    FieldType type();

    /** The row's parsed value, or null if it has none. */
    @Nullable
    Object value(Row row);

    /** A field of the schema. */
    record Stored(Column column) implements Attribute {
        @Override
        public String label() {
            return column.name();
        }

        @Override
        public FieldType type() {
            return column.type();
        }

        @Override
        public @Nullable Object value(Row row) {
            return column.value(row);
        }
    }

    /** What every row has. */
    enum BuiltIn implements Attribute {
        ID,
        SOURCE;

        @Override
        public String label() {
            return this == ID ? "_id" : "_source";
        }

        @Override
        public FieldType type() {
            return FieldType.STRING;
        }

        @Override
        public @Nullable Object value(Row row) {
            if (this == ID) {
                return RowIds.display(row.id());
            }
            return row.source().isEmpty() ? null : row.source();
        }
    }
}
