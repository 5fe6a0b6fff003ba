package dev.chestnut.core.query;

import dev.chestnut.core.read.RowWidths;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.table.Table;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A field of one table that holds the key of another, or of the same one. A value and a key are equal if their
 * {@link Values#identity} is, so the two fields need not have one type.
 *
 * @param forward what a row of {@code from} calls the row that it references
 * @param backward what a row of {@code to} calls the rows that reference it
 */
public record Relation(Table from, Column column, Table to, String forward, String backward) {
    /** The id of the row that this row references in a column, whether or not that row exists. */
    public static @Nullable String targetId(Column column, Row row) {
        return RowIds.ofKey(List.of(column), row.cells());
    }

    /** The value that rows hold to reference this row, or null if their field can't hold its key. */
    public @Nullable Object valueFor(Row target) {
        String key = RowIds.display(target.id());
        Object value = Values.parse(column.type(), key);
        return value != null && Values.identity(value).equals(key) ? value : null;
    }

    /** Reads the rows with these ids that exist, in batches. */
    public void read(RowReader store, Collection<String> ids, Trace trace, Consumer<List<Row>> batches) {
        if (to.id().exists()) {
            RowWidths.inBatches(store, to, List.copyOf(ids)).forEachRemaining(batch -> {
                trace.read(batch.size());
                batches.accept(batch);
            });
        }
    }
}
