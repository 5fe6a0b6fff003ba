package dev.chestnut.core.spi;

import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a {@link RowReader} can do if it keeps index values in order. */
public interface OrderedIndexes {

    /**
     * A stretch of a one-field index. The bounds are parsed values (see {@link Values}) and are both included; the
     * engine's filter drops the ends that it doesn't want.
     *
     * @param prefix for a string field, what the values start with
     * @param after where to resume: only rows that come later in the scan's direction are returned
     */
    record Range(
            @Nullable Object from,
            @Nullable Object to,
            @Nullable String prefix,
            boolean descending,
            @Nullable Position after) {}

    /** A row's place in an index: its parsed value, then its id. */
    record Position(Object value, String id) {}

    /** The rows in a range by value and then id, or the exact reverse. Rows with no value are in no range. */
    @MustBeClosed
    Stream<Row> scan(Table table, Index index, Range range);
}
