package dev.chestnut.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A GraphQL response, in the shape that GraphQL's specification gives it.
 *
 * @param extensions how each field was answered, whether more rows remain, and warnings
 */
public record QueryResult(
        @Nullable Map<String, Object> data, List<Map<String, Object>> errors, Map<String, Object> extensions) {}
