package dev.chestnut.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stored value that fits a query.
 *
 * @param indexValue one part for each field of the index
 * @param score 0 to 1, meaning the same in any table; from {@link Chestnut#nearest}, the cosine
 * @param rowCount how many rows hold the value and pass the filter
 * @param rows the first of them
 * @param explanation why it matched, when that was asked for
 * @param evidence the same as figures, for a row that was matched on several fields
 * @param decided whether a {@link Decision} says that this is the one meant
 */
public record Match(
        String schemaName,
        String indexName,
        List<String> indexValue,
        String text,
        double score,
        long rowCount,
        List<Map<String, @Nullable Object>> rows,
        @Nullable String explanation,
        @Nullable List<FieldEvidence> evidence,
        boolean decided) {

    /** A match that no decision bears on. */
    public Match(
            String schemaName,
            String indexName,
            List<String> indexValue,
            String text,
            double score,
            long rowCount,
            List<Map<String, @Nullable Object>> rows,
            @Nullable String explanation,
            @Nullable List<FieldEvidence> evidence) {
        this(schemaName, indexName, indexValue, text, score, rowCount, rows, explanation, evidence, false);
    }
}
