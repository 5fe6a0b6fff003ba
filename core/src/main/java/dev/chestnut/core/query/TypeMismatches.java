package dev.chestnut.core.query;

import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.table.Table;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads values, and warns once for each field whose stored rows are at odds with today's schema. */
public final class TypeMismatches {
    private final Table table;
    private final Trace trace;
    private final Set<String> reported = new HashSet<>();

    public TypeMismatches(Table table, Trace trace) {
        this.table = table;
        this.trace = trace;
    }

    /** The row's parsed value, or null. */
    public @Nullable Object read(Attribute attribute, Row row) {
        Object value = attribute.value(row);
        if (value == null && attribute instanceof DatePart part) {
            return read(new Attribute.Stored(part.column()), row);
        }
        if (value == null && attribute instanceof Attribute.Stored(Column column)) {
            String stored = row.cells().get(column.storage());
            if ((stored != null || column.field().required()) && reported.add(column.storage())) {
                warn(column, row, stored);
            }
        }
        return value;
    }

    private void warn(Column column, Row row, @Nullable String stored) {
        String field = "\"%s\" of \"%s\"".formatted(column.name(), table.name());
        String id = Quoted.of(RowIds.display(row.id()));
        if (stored == null) {
            trace.warn("The field %s is required, but reads as null in rows stored before it was, such as row %s."
                    .formatted(field, id));
        } else {
            trace.warn(("The field %s reads as null where its stored value is no %s, such as %s in row %s."
                            + " Changing the type back restores these values.")
                    .formatted(field, column.type().id(), Quoted.of(stored), id));
        }
    }
}
