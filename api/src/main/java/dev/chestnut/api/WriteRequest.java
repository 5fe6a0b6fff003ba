package dev.chestnut.api;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Rows to store.
 *
 * @param rows maps from field name to text, a number, a boolean or null; lists and maps are stored as JSON text, and
 *     empty text is null in any field but a string
 * @param source a URI that says where the rows came from, or empty
 * @param skipBadRows whether to store the rows that fit and report the rest, instead of storing nothing; fields that
 *     the schema lacks are then dropped with a warning
 * @param waitForVectors false returns once rows and spelling are ready
 * @param messageSizes empty, unless the rows are an import's messages, of these sizes. Rows without a key are then
 *     identified by their message and their place in it, so an equal message adds nothing. While its table is being
 *     replaced, an import is {@code UNAVAILABLE}, to be sent again.
 * @param update whether a stored row keeps its values in the fields that its new row leaves out; needs a key
 * @param idempotencyKey makes the request safe to repeat for 24 hours, or is null. See {@link #withIdempotencyKey}.
 */
public record WriteRequest(
        String schema,
        List<? extends Map<String, ?>> rows,
        String source,
        boolean skipBadRows,
        boolean waitForVectors,
        List<Integer> messageSizes,
        boolean update,
        @Nullable String idempotencyKey) {

    private static final Pattern IDEMPOTENCY_KEY = Pattern.compile("\\p{Graph}{1,255}");

    public WriteRequest {
        if (idempotencyKey != null && !IDEMPOTENCY_KEY.matcher(idempotencyKey).matches()) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "An idempotency key has 1 to 255 ASCII characters and no spaces. A random UUID will do.");
        }
    }

    public static WriteRequest of(String schema, List<? extends Map<String, ?>> rows) {
        return of(schema, rows, "", false, true);
    }

    public static WriteRequest of(
            String schema,
            List<? extends Map<String, ?>> rows,
            String source,
            boolean skipBadRows,
            boolean waitForVectors) {
        return new WriteRequest(schema, rows, source, skipBadRows, waitForVectors, List.of(), false, null);
    }

    /** The same rows as changes to the stored ones: a field that is left out keeps its value, and null clears it. */
    public WriteRequest asUpdate() {
        return new WriteRequest(schema, rows, source, skipBadRows, waitForVectors, messageSizes, true, idempotencyKey);
    }

    /**
     * The same write under a key of the caller's choice, such as a random UUID. Sent to the same table again, it is
     * reported as before, adds nothing and undoes no later change. The key with other rows is {@code INVALID_REQUEST}.
     */
    public WriteRequest withIdempotencyKey(String key) {
        return new WriteRequest(schema, rows, source, skipBadRows, waitForVectors, messageSizes, update, key);
    }
}
