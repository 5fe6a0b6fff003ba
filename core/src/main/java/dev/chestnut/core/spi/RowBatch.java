package dev.chestnut.core.spi;

import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.List;

/**
 * Rows on their way to the stores. Its stamps make a retry, a replay or a late arrival end in the same state.
 *
 * @param generation a batch for a generation that is gone is dropped
 * @param catalogVersion a stage works from this version of the catalog or a later one
 * @param version orders it among the writes of the same rows
 */
public record RowBatch(
        TableId table, int generation, long catalogVersion, long version, Action action, List<Row> rows) {

    public enum Action {
        PUT,
        REMOVE,
        /** The rows are stored already, and only the indexes lack them. */
        BACKFILL
    }

    public static RowBatch of(Table table, long version, Action action, List<Row> rows) {
        return new RowBatch(table.id(), table.generation(), table.catalogVersion(), version, action, rows);
    }

    public List<String> ids() {
        return rows.stream().map(Row::id).toList();
    }
}
