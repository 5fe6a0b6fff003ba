package dev.chestnut.api;

import java.util.List;
import java.util.Map;

/**
 * Rows to store.
 *
 * @param rows maps from field name to text, a number, a boolean or null; lists and maps are stored as JSON text
 * @param source a URI that says where the rows came from, or empty
 * @param skipBadRows whether to store the rows that fit and report the rest, instead of storing nothing
 * @param waitForVectors false returns once rows and spelling are ready
 */
public record WriteRequest(
        String schema,
        List<? extends Map<String, ?>> rows,
        String source,
        boolean skipBadRows,
        boolean waitForVectors) {

    public static WriteRequest of(String schema, List<? extends Map<String, ?>> rows) {
        return new WriteRequest(schema, rows, "", false, true);
    }
}
