package dev.chestnut.core.write;

import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lays rows that give only some fields over the stored ones. */
final class Updates {
    private Updates() {}

    /** A row, and the storage names of the fields that it gives, with a value or without. */
    record Update(Row row, List<String> given) {}

    /** The whole rows that the updates make, one for each id. */
    static List<Row> merge(RowStore store, Table table, List<Update> updates) {
        Map<String, Row> rows = new LinkedHashMap<>();
        store.get(
                        table,
                        updates.stream()
                                .map(update -> update.row().id())
                                .distinct()
                                .toList())
                .forEach(row -> rows.put(row.id(), row));
        for (Update update : updates) {
            rows.merge(update.row().id(), update.row(), (stored, row) -> {
                Map<String, String> cells = new LinkedHashMap<>(stored.cells());
                update.given().forEach(cells::remove);
                cells.putAll(row.cells());
                return new Row(row.id(), cells, row.source().isEmpty() ? stored.source() : row.source());
            });
        }
        return List.copyOf(rows.values());
    }
}
