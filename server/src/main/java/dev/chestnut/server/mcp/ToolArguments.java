package dev.chestnut.server.mcp;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call's arguments, read as models write them: with empty text for "none", and objects as JSON in a string. */
final class ToolArguments {
    private static final double TWO_TO_THE_53 = 0x1p53;

    private final Arguments arguments;
    private final List<String> notes = new ArrayList<>();

    /** Refuses an argument that is not known, before its absence under the right name is complained of. */
    ToolArguments(Map<String, ?> given, Iterable<String> known) {
        arguments = Arguments.of(given);
        known.forEach(arguments::optional);
        arguments.refuseOthers();
    }

    String text(String name) {
        return arguments.text(name);
    }

    Optional<String> name(String name) {
        return arguments.optionalText(name).filter(text -> !text.isEmpty());
    }

    int count(String name, int fallback, int least, int most) {
        int count = arguments.optional(name, Integer.class).orElse(fallback);
        if (count < least || count > most) {
            throw arguments.invalid(name, "must be from " + least + " to " + most);
        }
        return count;
    }

    Map<String, ?> object(String name) {
        Object given = arguments.optional(name).orElse("");
        Map<String, ?> object = arguments.asMap(name, given instanceof String json ? parsed(json) : given);
        if (holdsHugeNumber(object)) {
            notes.add("\"" + name + "\" holds a number past 2^53, which may have been rounded on its way here."
                    + " Send such a number as a string.");
        }
        return object;
    }

    /** What the model should know about the arguments read so far. */
    List<String> notes() {
        return List.copyOf(notes);
    }

    private static @Nullable Object parsed(String json) {
        try {
            return json.isBlank() ? Map.of() : Json.parse(json);
        } catch (ChestnutException notJson) {
            return json;
        }
    }

    private static boolean holdsHugeNumber(@Nullable Object value) {
        return switch (value) {
            case Number number -> Math.abs(number.doubleValue()) >= TWO_TO_THE_53;
            case List<?> list -> list.stream().anyMatch(ToolArguments::holdsHugeNumber);
            case Map<?, ?> map -> map.values().stream().anyMatch(ToolArguments::holdsHugeNumber);
            case null, default -> false;
        };
    }
}
