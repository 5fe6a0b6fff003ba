package dev.chestnut.core.write;

import com.google.common.util.concurrent.Striped;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;

/** Lays rows that give only some fields over the stored ones. */
final class Updates {
    /** Two updates of one table take turns, since each would otherwise write back what it read before the other. */
    private static final Striped<Lock> TURNS = Striped.lazyWeakLock(1024);

    private Updates() {}

    /** A row, and the storage names of the fields that it gives, with a value or without. */
    record Update(Row row, List<String> given) {}

    static void inTurn(TableId table, Runnable update) {
        Lock turn = TURNS.get(table);
        turn.lock();
        try {
            update.run();
        } finally {
            turn.unlock();
        }
    }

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
