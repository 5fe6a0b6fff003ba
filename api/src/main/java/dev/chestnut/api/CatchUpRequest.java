package dev.chestnut.api;

import org.jspecify.annotations.Nullable;

/**
 * Which owed work to finish.
 *
 * @param schema null for every table of the collection
 * @param vectors false leaves the vectors owed
 */
public record CatchUpRequest(@Nullable String schema, boolean vectors) {
    public static final CatchUpRequest ALL = new CatchUpRequest(null, true);
}
