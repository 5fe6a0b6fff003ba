package dev.chestnut.server.mcp;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.server.http.Json;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What a tool tells a model: JSON without spaces, or an error in words. Neither can flood its context. */
record Reply(String text, boolean isError) {
    static final int MAX_CHARACTERS = 20_000;

    private static final int MAX_ERROR_CHARACTERS = 3_000;
    /** Texts stay whole unless not even one item fits. Then they are cut to each of these lengths in turn. */
    private static final List<Integer> TEXT_LENGTHS = List.of(MAX_CHARACTERS, 8_000, 1_500, 300);

    private static final BigDecimal MAX_SAFE_INTEGER = BigDecimal.valueOf((1L << 53) - 1);

    static Reply error(String code, String message) {
        return new Reply(code + ": " + shortened(message, MAX_ERROR_CHARACTERS), true);
    }

    /** Empty if it doesn't fit. */
    static Optional<Reply> whole(Map<String, ?> reply) {
        String json = Json.text(portable(reply, MAX_CHARACTERS));
        return json.length() <= MAX_CHARACTERS ? Optional.of(new Reply(json, false)) : Optional.empty();
    }

    /**
     * The reply with as many items as fit.
     *
     * @param withFirst makes the reply that holds so many of the items, and says if that is not all
     * @param otherwise what to do if not even one fits
     */
    static Reply fitting(int items, IntFunction<Map<String, ?>> withFirst, String otherwise) {
        for (int textLength : TEXT_LENGTHS) {
            IntFunction<String> json = count -> Json.text(portable(withFirst.apply(count), textLength));
            int fit = Math.min(1, items);
            if (json.apply(fit).length() > MAX_CHARACTERS) {
                continue;
            }
            // Doubling first, and halving after, never writes out much more than fits.
            int tooMany = items + 1;
            while (fit + 1 < tooMany) {
                int count = tooMany > items ? Math.min(2 * fit, items) : (fit + tooMany) / 2;
                if (json.apply(count).length() <= MAX_CHARACTERS) {
                    fit = count;
                } else {
                    tooMany = count;
                }
            }
            return new Reply(json.apply(fit), false);
        }
        throw new ChestnutException(
                ErrorCode.LIMIT_EXCEEDED, "The reply would be over " + MAX_CHARACTERS + " characters. " + otherwise);
    }

    static String shortened(String text, int length) {
        if (text.length() <= length) {
            return text;
        }
        int end = Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length;
        return text.substring(0, end) + "…[cut, " + (text.length() - end) + " more characters]";
    }

    /** Whether a reader that holds every number as a double, as JavaScript does, gets this one back unchanged. */
    private static boolean survivesAsDouble(Number number) {
        if (number instanceof Double || number instanceof Float) {
            return true;
        }
        BigDecimal exact = new BigDecimal(number.toString());
        return exact.abs().compareTo(MAX_SAFE_INTEGER) <= 0
                && BigDecimal.valueOf(exact.doubleValue()).compareTo(exact) == 0;
    }

    private static @Nullable Object portable(@Nullable Object value, int textLength) {
        return switch (value) {
            case null -> null;
            case String text -> shortened(text, textLength);
            case Number number -> survivesAsDouble(number) ? number : Json.text(number);
            case List<?> list ->
                list.stream().map(item -> portable(item, textLength)).toList();
            case Map<?, ?> map -> {
                Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
                map.forEach((key, item) -> copy.put(key, portable(item, textLength)));
                yield copy;
            }
            default -> value;
        };
    }
}
