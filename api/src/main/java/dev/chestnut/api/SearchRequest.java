package dev.chestnut.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A search for what a person meant.
 *
 * @param schema null searches every table of the collection
 * @param index null searches every fuzzy index
 * @param where a GraphQL filter as parsed JSON, applied before the best are picked; empty passes every row
 * @param limit the most matches to return
 * @param rows the most rows to return with each match
 * @param explain whether each match says why it matched
 */
public record SearchRequest(
        String text,
        @Nullable String schema,
        @Nullable String index,
        Map<String, ?> where,
        int limit,
        int rows,
        double minScore,
        boolean explain) {
    public static final int DEFAULT_LIMIT = 10;
    public static final int DEFAULT_ROWS = 5;

    public static SearchRequest of(String text) {
        return new SearchRequest(text, null, null, Map.of(), DEFAULT_LIMIT, DEFAULT_ROWS, 0, false);
    }

    public SearchRequest withSchema(@Nullable String schema) {
        return new SearchRequest(text, schema, index, where, limit, rows, minScore, explain);
    }

    public SearchRequest withIndex(@Nullable String index) {
        return new SearchRequest(text, schema, index, where, limit, rows, minScore, explain);
    }

    public SearchRequest withWhere(Map<String, ?> where) {
        return new SearchRequest(text, schema, index, where, limit, rows, minScore, explain);
    }

    public SearchRequest withLimit(int limit) {
        return new SearchRequest(text, schema, index, where, limit, rows, minScore, explain);
    }

    public SearchRequest withRows(int rows) {
        return new SearchRequest(text, schema, index, where, limit, rows, minScore, explain);
    }

    public SearchRequest withMinScore(double minScore) {
        return new SearchRequest(text, schema, index, where, limit, rows, minScore, explain);
    }

    public SearchRequest withExplanations() {
        return new SearchRequest(text, schema, index, where, limit, rows, minScore, true);
    }
}
