package dev.chestnut.core.spi;

import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows and their exact indexes. Each generation of each table is apart from the others.
 *
 * <p>A store only narrows a scan: what a filter or a sort means is decided in the engine. It never returns a row under
 * a value that the row no longer holds. A row is always read whole, and one scan or lookup returns it at most once.
 * Any number of threads may call at once. A stream is for one thread, is lazy, takes bounded memory, and must be closed.
 */
public interface RowReader {
    /** The rows that exist with these ids, in the order asked. */
    List<Row> get(Table table, List<String> ids);

    /** Every row in id order, starting after an id if one is given. */
    @MustBeClosed
    Stream<Row> scan(Table table, @Nullable String afterId);

    /**
     * Some cells of every row, in up to so many stretches that follow each other in id order. Each may be read by a
     * thread of its own.
     */
    default List<Stretch> scanCells(Table table, List<String> storages, int mostStretches) {
        return List.of(visitor -> {
            try (Stream<Row> rows = scan(table, null)) {
                var unused = rows.allMatch(row -> visitor.visit(
                        row.id(), storages.stream().map(row.cells()::get).toArray(String[]::new)));
            }
        });
    }

    /** Consecutive rows. */
    @FunctionalInterface
    interface Stretch {
        void forEach(CellVisitor visitor);
    }

    /** Takes one row after another. */
    @FunctionalInterface
    interface CellVisitor {
        /**
         * Returns whether to go on.
         *
         * @param cells in the order asked, and null where absent. The next call may be given the same array
         */
        boolean visit(String id, @Nullable String[] cells);
    }

    /** The rows that hold one value, in id order, starting after an id if one is given. */
    @MustBeClosed
    Stream<Row> lookup(Table table, IndexValue value, @Nullable String afterId);

    /**
     * For a store whose every lookup is a round trip: up to {@code most} of the first ids under each of one index's
     * values, read together. They may include rows that no longer hold the value. A value that is left out has to be
     * looked up by itself.
     */
    default Map<IndexValue, List<String>> firstIds(Table table, Collection<IndexValue> values, int most) {
        return Map.of();
    }

    long count(Table table);

    /** How many rows hold one value. */
    long count(Table table, IndexValue value);

    /** Those of the values that some row holds. */
    Set<IndexValue> held(Table table, Collection<IndexValue> values);

    /** Present if the store keeps index values in their type's order. */
    default Optional<OrderedIndexes> ordered() {
        return Optional.empty();
    }

    /**
     * A number for the state of a generation's rows, or empty if this reader cannot tell. Take it before reading. What
     * was read then holds for any later reader of this process that gives the same number for the same generation.
     */
    default OptionalLong stamp(Table table) {
        return OptionalLong.empty();
    }

    /**
     * The rows that were written between the state with a {@link #stamp} and this reader's, each both as it was and as it
     * became. There may be others among them. Empty if the store doesn't remember them all.
     */
    default Optional<List<Row>> changedSince(Table table, long stamp) {
        return Optional.empty();
    }

    /**
     * Present if this reader sees writes as they happen, so that a row can move from a value that has yet to be looked
     * up to one that has been. If the number is the same before and after some lookups, no row was hidden in that way.
     */
    default OptionalLong moves(Table table) {
        return OptionalLong.empty();
    }
}
