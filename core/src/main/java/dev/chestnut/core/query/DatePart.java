package dev.chestnut.core.query;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Timestamp;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The year, month or day of a date or a timestamp, as text that sorts: 2031, 2031-05 or 2031-05-09. Days are in UTC. */
record DatePart(Column column, String part) implements Attribute {
    private static final List<String> PARTS = List.of("day", "month", "year");

    static boolean fits(Column column) {
        return column.type() == FieldType.DATE || column.type() == FieldType.TIMESTAMP;
    }

    static DatePart of(Column column, String part) {
        if (!PARTS.contains(part)) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "\"%s\" has no part %s. Choose from: year, month, day.".formatted(column.name(), Quoted.of(part)));
        }
        return new DatePart(column, part);
    }

    @Override
    public String label() {
        return column.name() + "." + part;
    }

    @Override
    public FieldType type() {
        return FieldType.STRING;
    }

    @Override
    public @Nullable Object value(Row row) {
        Object value = column.value(row);
        if (value == null) {
            return null;
        }
        String day = (value instanceof Timestamp time ? LocalDate.ofInstant(time.instant(), ZoneOffset.UTC) : value)
                .toString();
        return day.substring(0, day.length() - "-01".length() * PARTS.indexOf(part));
    }
}
