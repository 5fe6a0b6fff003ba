package dev.chestnut.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A search by vectors that the caller made with the table's model.
 *
 * @param schema {@link #EVERY_SCHEMA} searches all of the collection's tables that have vectors
 * @param index null searches every fuzzy index
 * @param limit the most matches for each vector
 */
public record NearestRequest(
        List<float[]> vectors, String schema, @Nullable String index, int limit) {
    public static final String EVERY_SCHEMA = "";

    public static NearestRequest of(List<float[]> vectors, String schema, int limit) {
        return new NearestRequest(vectors, schema, null, limit);
    }

    public NearestRequest withIndex(@Nullable String index) {
        return new NearestRequest(vectors, schema, index, limit);
    }
}
