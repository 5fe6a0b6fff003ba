package dev.chestnut.core.decision;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A decision as the catalog holds it. Every map is of text by storage name, in which a blank is empty.
 *
 * @param id starts with the name of its shard
 * @param row the cells of its key or, without one, all its cells
 * @param at microseconds since 1970
 */
public record StoredDecision(
        String id,
        @Nullable Map<String, String> input,
        Map<String, String> row,
        @Nullable Map<String, String> other,
        boolean same,
        @Nullable String by,
        long at) {}
