package dev.chestnut.api;

import java.util.List;
import java.util.Map;

/**
 * Rows to store.
 *
 * @param rows maps from field name to text, a number, a boolean or null; lists and maps are stored as JSON text, and
 *     empty text is null in any field but a string
 * @param source a URI that says where the rows came from, or empty
 * @param skipBadRows whether to store the rows that fit and report the rest, instead of storing nothing; fields that
 *     the schema lacks are then dropped with a warning
 * @param waitForVectors false returns once rows and spelling are ready
 * @param messageSizes how the rows divide into messages, when a request carries several. Rows without a key are
 *     identified by their message and their place in it. Empty means that they are all one message.
 * @param update whether a stored row keeps its values in the fields that its new row leaves out; needs a key
 */
public record WriteRequest(
        String schema,
        List<? extends Map<String, ?>> rows,
        String source,
        boolean skipBadRows,
        boolean waitForVectors,
        List<Integer> messageSizes,
        boolean update) {

    public static WriteRequest of(String schema, List<? extends Map<String, ?>> rows) {
        return of(schema, rows, "", false, true);
    }

    public static WriteRequest of(
            String schema,
            List<? extends Map<String, ?>> rows,
            String source,
            boolean skipBadRows,
            boolean waitForVectors) {
        return new WriteRequest(schema, rows, source, skipBadRows, waitForVectors, List.of(), false);
    }

    /** The same rows as changes to the stored ones: a field that is left out keeps its value, and null clears it. */
    public WriteRequest asUpdate() {
        return new WriteRequest(schema, rows, source, skipBadRows, waitForVectors, messageSizes, true);
    }
}
