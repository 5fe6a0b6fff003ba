package dev.chestnut.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A search by vectors that the caller made with the table's model.
 *
 * @param index null searches every fuzzy index
 * @param limit the most matches for each vector
 */
public record NearestRequest(
        List<float[]> vectors, String schema, @Nullable String index, int limit) {}
