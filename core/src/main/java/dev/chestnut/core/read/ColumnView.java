package dev.chestnut.core.read;

import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * A few fields of many rows, held in memory by column. It is never stored, and it never changes.
 *
 * @param ids of the rows, in order
 * @param columns their cells as they are stored, one for each field that was asked for
 */
public record ColumnView(List<String> ids, List<TextColumn> columns) {
    private static final int ROWS_OF_A_STEP = 4096;

    /**
     * Reads the rows, and reserves the memory that they take from the current call's budget.
     *
     * @param read is told the count now and then, and may throw to stop the work
     */
    public static ColumnView of(Stream<Row> rows, List<Column> fields, LongConsumer read) {
        List<String> ids = new ArrayList<>();
        List<TextColumn.Builder> columns =
                fields.stream().map(field -> new TextColumn.Builder()).toList();
        rows.forEachOrdered(row -> {
            ids.add(row.id());
            for (int i = 0; i < fields.size(); i++) {
                columns.get(i).add(row.cells().get(fields.get(i).storage()));
            }
            if (ids.size() % ROWS_OF_A_STEP == 0) {
                MemoryBudget.current().reserve(Footprint.of(ids.subList(ids.size() - ROWS_OF_A_STEP, ids.size())));
                read.accept(ids.size());
            }
        });
        return new ColumnView(
                ids, columns.stream().map(TextColumn.Builder::build).toList());
    }

    /** About how much of the heap it takes. */
    public long bytes() {
        return Footprint.of(ids) + columns.stream().mapToLong(TextColumn::bytes).sum();
    }
}
