package dev.chestnut.graphql;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows or groups of one top-level field.
 *
 * @param foundNothing whether no row at all passed the filter
 * @param rowsPassed of an aggregate, how many rows passed the filter, whatever became of their groups
 */
record Answer(
        List<Map<String, @Nullable Object>> entries,
        boolean hasMore,
        @Nullable String nextCursor,
        boolean foundNothing,
        @Nullable Long rowsPassed) {
    Answer(
            List<Map<String, @Nullable Object>> rows,
            boolean hasMore,
            @Nullable String nextCursor,
            boolean foundNothing) {
        this(rows, hasMore, nextCursor, foundNothing, null);
    }
}
