package dev.chestnut.api;

import org.jspecify.annotations.Nullable;

/**
 * Which pending work to finish.
 *
 * @param schema null for every table of the collection
 * @param vectors false leaves the vectors pending
 */
public record CatchUpRequest(@Nullable String schema, boolean vectors) {
    public static final CatchUpRequest ALL = new CatchUpRequest(null, true);

    public CatchUpRequest withSchema(@Nullable String schema) {
        return new CatchUpRequest(schema, vectors);
    }

    public CatchUpRequest withVectors(boolean vectors) {
        return new CatchUpRequest(schema, vectors);
    }
}
