package dev.chestnut.core.port;

import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows and their exact indexes, apart for each generation of each table.
 *
 * <p>A store only narrows a scan: what a filter or a sort means is decided in the engine. It never returns a row under
 * a value that the row no longer holds. Streams are lazy, take bounded memory, and must be closed.
 */
public interface RowStore {

    /**
     * Stores rows, and files each under its value in every index of the table. Of two writes or removals of one id,
     * the higher version wins, whichever comes last; within a call, the later row.
     */
    void put(Table table, List<Row> rows, long version);

    void remove(Table table, List<String> ids, long version);

    /** Files the stored rows with these ids, as they are now, in the table's unfilled indexes. */
    void backfill(Table table, List<String> ids);

    /** The rows that exist with these ids, in the order asked. */
    List<Row> get(Table table, List<String> ids);

    /** Every row in id order, starting after an id if one is given. */
    @MustBeClosed
    Stream<Row> scan(Table table, @Nullable String afterId);

    /** The rows that hold one value, in id order, starting after an id if one is given. */
    @MustBeClosed
    Stream<Row> lookup(Table table, IndexValue value, @Nullable String afterId);

    long count(Table table);

    /** How many rows hold one value. */
    long count(Table table, IndexValue value);

    /** Those of the values that some row holds. */
    Set<IndexValue> held(Table table, Collection<IndexValue> values);

    /** Present if the store keeps index values in their type's order. */
    default Optional<OrderedIndexes> ordered() {
        return Optional.empty();
    }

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

    /** True if other engines write to it, so that rows may be on their way to a table that reads as empty. */
    default boolean isShared() {
        return false;
    }

    /** Tells how many rows a load is about to store, for a store that lays a generation out by its size. */
    default void expect(Table table, long rows) {}

    /** The collections in which another program has left rows of a schema, which {@link #inherit} has yet to take. */
    default List<String> inheritable(String tenant, String schema) {
        return List.of();
    }

    /** Makes those rows the table's own. It returns some of the ones that it can't, because they lack the key. */
    default List<Row> inherit(Table table) {
        return List.of();
    }

    void dropIndex(TableId table, int generation, String index);

    void dropGeneration(TableId table, int generation);
}
