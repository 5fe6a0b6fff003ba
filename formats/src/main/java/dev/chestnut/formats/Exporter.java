package dev.chestnut.formats;

import dev.chestnut.api.ExportRequest;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a table's rows as a file. */
public final class Exporter {
    private Exporter() {}

    /** Streams the rows to {@code out}, leaves it open, and returns how many there were. */
    public static long export(Table table, Stream<Row> rows, ExportRequest request, OutputStream out) {
        RowWriter writer = RowWriter.open(request.format(), table.schema().fields(), request.raw(), out);
        long count = 0;
        for (Iterator<Row> each = rows.iterator(); each.hasNext(); count++) {
            writer.write(cells(table, each.next()));
        }
        writer.finish();
        return count;
    }

    /** A cell for each field, in a list that may be added to. */
    public static List<@Nullable Object> cells(Table table, Row row) {
        List<@Nullable Object> cells = new ArrayList<>(table.columns().size());
        for (Column column : table.columns()) {
            // Text that was stored under another type is still the user's, and an export may be their only copy.
            Object value = column.value(row);
            cells.add(value != null ? value : row.cells().get(column.storage()));
        }
        return cells;
    }
}
