package dev.chestnut.graphql;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows or groups of one top-level field.
 *
 * @param foundNothing whether no row at all passed the filter
 */
record Answer(
        List<Map<String, @Nullable Object>> entries,
        boolean hasMore,
        @Nullable String nextCursor,
        boolean foundNothing) {}
