package dev.chestnut.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a person has typed so far.
 *
 * @param text its last word is a prefix, unless a space follows it
 * @param schema null takes every table of the collection
 * @param index null takes every fuzzy index
 * @param where a GraphQL filter of exact conditions as parsed JSON; empty passes every row
 */
public record SuggestRequest(
        String text, @Nullable String schema, @Nullable String index, Map<String, ?> where, int limit) {
    public static SuggestRequest of(String text) {
        return new SuggestRequest(text, null, null, Map.of(), SearchRequest.DEFAULT_LIMIT);
    }

    public SuggestRequest withSchema(@Nullable String schema) {
        return new SuggestRequest(text, schema, index, where, limit);
    }

    public SuggestRequest withIndex(@Nullable String index) {
        return new SuggestRequest(text, schema, index, where, limit);
    }

    public SuggestRequest withWhere(Map<String, ?> where) {
        return new SuggestRequest(text, schema, index, where, limit);
    }

    public SuggestRequest withLimit(int limit) {
        return new SuggestRequest(text, schema, index, where, limit);
    }
}
