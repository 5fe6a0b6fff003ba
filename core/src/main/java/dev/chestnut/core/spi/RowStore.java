package dev.chestnut.core.spi;

import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores rows and their exact indexes. Its own reads see each write once that has returned. A write that fails may
 * have stored some of its rows, each of them whole, and can be repeated.
 */
public interface RowStore extends RowReader {

    /**
     * Stores rows, and files each under its value in every index of the table. Of two writes or removals of one id,
     * the higher version wins, whichever comes last; within a call, the later row.
     */
    void put(Table table, List<Row> rows, long version);

    void remove(Table table, List<String> ids, long version);

    /** Files the stored rows with these ids, as they are now, in the table's unfilled indexes. */
    void backfill(Table table, List<String> ids);

    /** Those of the ready indexes that lack a row, or would return one that they should not. Writes may go on meanwhile. */
    default List<Index> damagedIndexes(Table table) {
        return table.readyIndexes().stream()
                .filter(index -> {
                    try (Stream<Row> rows = scan(table, null)) {
                        String before = null;
                        for (Iterator<Row> each = rows.iterator(); each.hasNext(); ) {
                            Row row = each.next();
                            if (!isFiled(table, index, row, before)
                                    && get(table, List.of(row.id())).contains(row)) {
                                return true;
                            }
                            before = row.id();
                        }
                        return false;
                    }
                })
                .toList();
    }

    private boolean isFiled(Table table, Index index, Row row, @Nullable String idBefore) {
        IndexValue value = index.valueOf(row);
        if (value == null) {
            return true;
        }
        try (Stream<Row> filed = lookup(table, value, idBefore)) {
            return filed.map(Row::id)
                    .takeWhile(id -> Values.compareText(id, row.id()) <= 0)
                    .anyMatch(row.id()::equals);
        }
    }

    /** Makes a damaged index ready to be backfilled. */
    default void resetIndex(Table table, Index index) {
        dropIndex(table.id(), table.generation(), index.storage());
    }

    void dropIndex(TableId table, int generation, String index);

    void dropGeneration(TableId table, int generation);
}
