package dev.chestnut.cluster.cassandra;

import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import org.jspecify.annotations.Nullable;

/**
 * The truth about a row id: what was last written under it, and by which version.
 *
 * @param row null if that was a removal
 */
record Head(String id, @Nullable Row row, long version) {

    /** What the row is filed under in an index, if anything. */
    @Nullable
    IndexValue valueIn(Index index) {
        return row == null ? null : index.valueOf(row);
    }
}
