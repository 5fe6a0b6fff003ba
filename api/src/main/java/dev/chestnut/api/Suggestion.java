package dev.chestnut.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stored value that completes what was typed. It has the shape of a {@link Match}.
 *
 * @param score 1, halved for each typo that was forgiven. It is no probability
 * @param rowCount how many rows hold the value and pass the filter
 * @param rows the first of them
 * @param parts the whole text, in pieces
 */
public record Suggestion(
        String schemaName,
        String indexName,
        List<String> indexValue,
        String text,
        double score,
        long rowCount,
        List<Map<String, @Nullable Object>> rows,
        List<Part> parts) {
    /** A piece of a value, which is marked if it is what was typed. */
    public record Part(String text, boolean marked) {}
}
