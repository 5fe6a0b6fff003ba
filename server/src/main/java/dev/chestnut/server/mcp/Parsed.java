package dev.chestnut.server.mcp;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads parsed JSON whose shape is known. What is absent reads as empty. */
final class Parsed {
    private Parsed() {}

    @SuppressWarnings("unchecked") // JSON has no other kind of key.
    static Map<String, ?> object(@Nullable Object value) {
        return value instanceof Map<?, ?> map ? (Map<String, ?>) map : Map.of();
    }

    static List<?> list(@Nullable Object value) {
        return value instanceof List<?> list ? list : List.of();
    }

    static Map<String, ?> objectAt(@Nullable Object value, String... path) {
        Map<String, ?> object = object(value);
        for (String step : path) {
            object = object(object.get(step));
        }
        return object;
    }
}
