package dev.chestnut.cli.command;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.type.TypeReference;
import dev.chestnut.core.schema.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the values of options that several commands share. */
final class Arguments {
    static final String FILTER_EXAMPLE = "'{\"city\": {\"eq\": \"Austin\"}}'";

    private Arguments() {}

    static <E extends Enum<E>> E choice(Class<E> type, String option, String given) {
        E[] choices = type.getEnumConstants();
        return Arrays.stream(choices)
                .filter(choice -> choice.name().equalsIgnoreCase(given))
                .findFirst()
                .orElseThrow(() -> new UsageException("%s cannot be \"%s\". Choose from: %s."
                        .formatted(
                                option,
                                given,
                                Arrays.stream(choices)
                                        .map(choice -> choice.name().toLowerCase(Locale.ROOT))
                                        .collect(Collectors.joining(", ")))));
    }

    static int atLeast(int least, String option, int given) {
        if (given < least) {
            throw new UsageException(option + " must be " + least + " or more, not " + given + ".");
        }
        return given;
    }

    /** The names in {@code a,b}. */
    static List<String> fields(String option, String given) {
        List<String> names =
                Arrays.stream(given.split(",", -1)).map(String::strip).toList();
        if (names.contains("")) {
            throw new UsageException(
                    "%s \"%s\" lacks a field's name. Write FIELD or FIELD,FIELD.".formatted(option, given));
        }
        return names;
    }

    static Map<String, ?> filter(@Nullable String given) {
        return json("--where", given, FILTER_EXAMPLE);
    }

    /** Named values in JSON. Names need no quotes, so that a filter can be copied from a GraphQL query. */
    static Map<String, ?> json(String option, @Nullable String given, String example) {
        if (given == null) {
            return Map.of();
        }
        String wanted = "%s must be JSON such as %s".formatted(option, example);
        if (!given.stripLeading().startsWith("{")) {
            throw new UsageException(wanted + ".");
        }
        try {
            return Json.MAPPER
                    .readerFor(new TypeReference<Map<String, Object>>() {})
                    .with(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
                    .with(JsonReadFeature.ALLOW_SINGLE_QUOTES)
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readValue(given);
        } catch (JsonProcessingException e) {
            throw new UsageException(wanted + ": " + fault(e) + ".");
        }
    }

    /** What is wrong with some JSON and where, without the parser's advice to programmers. */
    static String fault(JsonProcessingException e) {
        String cause = e.getOriginalMessage().split(": | \\(| in | between |\n", 2)[0];
        if (e.getLocation() == null) {
            return cause;
        }
        int line = e.getLocation().getLineNr();
        return cause + " at " + (line > 1 ? "line " + line + ", " : "") + "column "
                + e.getLocation().getColumnNr();
    }
}
