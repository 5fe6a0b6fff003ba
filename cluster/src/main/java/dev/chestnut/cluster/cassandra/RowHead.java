package dev.chestnut.cluster.cassandra;

import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import org.jspecify.annotations.Nullable;

/**
 * The latest write under a row id, with its version. It is authoritative, and the row's copies in the indexes are
 * checked against it.
 *
 * @param row null if that was a removal
 */
record RowHead(String id, @Nullable Row row, long version) {

    /** What the row is filed under in an index, if anything. */
    @Nullable
    IndexValue valueIn(Index index) {
        return row == null ? null : index.valueOf(row);
    }
}
