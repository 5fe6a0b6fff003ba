package dev.chestnut.core.query;

import dev.chestnut.core.schema.Json;
import java.util.Collection;
import java.util.Map;

/** Shows what a user gave inside a one-line message. */
public final class Quoted {
    private static final int LONGEST = 60;

    private Quoted() {}

    public static String of(Object given) {
        return switch (given) {
            case String text -> Json.write(shorten(text));
            case Collection<?> list -> "a list";
            case Map<?, ?> map -> "{...}";
            default -> shorten(given.toString());
        };
    }

    private static String shorten(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST)) + "...";
    }
}
