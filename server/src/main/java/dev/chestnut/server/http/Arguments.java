package dev.chestnut.server.http;

import static java.util.stream.Collectors.joining;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Reads a request's JSON by name and type, with errors that say what to send instead. A null counts as absent. */
public final class Arguments {
    private static final int MAX_TEXTS = 2048;

    private final Map<String, ?> values;
    private final String prefix;
    private final Set<String> asked = new LinkedHashSet<>();
    private final List<Arguments> nested = new ArrayList<>();

    private Arguments(Map<String, ?> values, String prefix) {
        this.values = values;
        this.prefix = prefix;
    }

    public static Arguments of(Map<String, ?> values) {
        return new Arguments(values, "");
    }

    /** Blank text counts as {@code {}}. */
    public static Arguments parse(String json) {
        Object parsed = json.isBlank() ? Map.of() : Json.parse(json);
        if (!(parsed instanceof Map<?, ?> map)) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "The request must be JSON in braces: {...}.");
        }
        return new Arguments(withTextKeys(map), "");
    }

    public Optional<Object> optional(String name) {
        asked.add(name);
        return Optional.ofNullable(values.get(name));
    }

    public Object required(String name) {
        return optional(name).orElseThrow(() -> invalid(name, "is missing"));
    }

    public String text(String name) {
        return asText(name, required(name));
    }

    public Optional<String> optionalText(String name) {
        return optional(name).map(value -> asText(name, value));
    }

    public Optional<Character> optionalCharacter(String name) {
        return optionalText(name).map(text -> {
            if (text.length() != 1) {
                throw invalid(name, "must be one character");
            }
            return text.charAt(0);
        });
    }

    public boolean flag(String name, boolean fallback) {
        return optional(name)
                .map(value -> as(Boolean.class, name, value, "true or false"))
                .orElse(fallback);
    }

    public Optional<Integer> optionalInteger(String name) {
        return optional(name).map(value -> asInteger(name, value));
    }

    public double number(String name, double fallback) {
        return optional(name)
                .map(value -> as(Number.class, name, value, "a number").doubleValue())
                .orElse(fallback);
    }

    public <E extends Enum<E>> Optional<E> optionalChoice(String name, Class<E> type) {
        return optional(name).map(value -> asChoice(name, value, type));
    }

    /** Empty when absent. */
    public Map<String, ?> map(String name) {
        return optional(name).<Map<String, ?>>map(value -> asMap(name, value)).orElse(Map.of());
    }

    /** Empty when absent. */
    public Arguments group(String name) {
        return asGroup(name, map(name));
    }

    /** Empty when absent. {@code element} is given each element with a name for it, such as {@code rows[2]}. */
    public <T> List<T> list(String name, BiFunction<String, @Nullable Object, T> element) {
        return optional(name).map(value -> asList(name, value, element)).orElse(List.of());
    }

    public <T> List<T> requiredList(String name, BiFunction<String, @Nullable Object, T> element) {
        return asList(name, required(name), element);
    }

    public List<String> texts(String name) {
        return list(name, this::asText);
    }

    /** The texts to embed. Each one's vector is a thousand times as large as the shortest text. */
    public List<String> textsToEmbed() {
        List<String> texts = requiredList("texts", this::asText);
        if (texts.size() > MAX_TEXTS) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED, "A request may embed " + MAX_TEXTS + " texts. Send them in batches.");
        }
        return texts;
    }

    public List<Arguments> groups(String name) {
        return list(name, this::asGroup);
    }

    public String asText(String name, @Nullable Object value) {
        return as(String.class, name, value, "text");
    }

    public int asInteger(String name, @Nullable Object value) {
        return as(Integer.class, name, value, "a whole number below 2147483648");
    }

    public Map<String, ?> asMap(String name, @Nullable Object value) {
        return withTextKeys(as(Map.class, name, value, "in braces: {...}"));
    }

    public float[] asVector(String name, @Nullable Object value) {
        List<?> numbers = as(List.class, name, value, "a list of numbers");
        float[] vector = new float[numbers.size()];
        for (int i = 0; i < vector.length; i++) {
            vector[i] =
                    as(Number.class, name, numbers.get(i), "a list of numbers").floatValue();
            if (!Float.isFinite(vector[i])) {
                throw invalid(name, "holds a number too large for a vector");
            }
        }
        return vector;
    }

    public <E extends Enum<E>> E asChoice(String name, @Nullable Object value, Class<E> type) {
        String text = asText(name, value);
        for (E choice : type.getEnumConstants()) {
            if (choice.name().equalsIgnoreCase(text)) {
                return choice;
            }
        }
        String choices = Arrays.stream(type.getEnumConstants())
                .map(choice -> choice.name().toLowerCase(Locale.ROOT))
                .collect(joining(", "));
        throw invalid(name, "must be one of " + choices);
    }

    /** Refuses whatever has not been read by now, so that a misspelt option is never silently ignored. */
    public void refuseOthers() {
        for (String name : values.keySet()) {
            if (!asked.contains(name)) {
                throw invalid(name, "is not known here. These are: " + String.join(", ", asked));
            }
        }
        nested.forEach(Arguments::refuseOthers);
    }

    public ChestnutException invalid(String name, String problem) {
        return new ChestnutException(ErrorCode.INVALID_REQUEST, Json.text(prefix + name) + " " + problem + ".");
    }

    private Arguments asGroup(String name, @Nullable Object value) {
        Arguments group = new Arguments(asMap(name, value), prefix + name + ".");
        nested.add(group);
        return group;
    }

    private <T> List<T> asList(String name, Object value, BiFunction<String, @Nullable Object, T> element) {
        List<?> given = as(List.class, name, value, "a list");
        List<T> list = new ArrayList<>(given.size());
        for (Object item : given) {
            list.add(element.apply(name + "[" + list.size() + "]", item));
        }
        return list;
    }

    private <T> T as(Class<T> type, String name, @Nullable Object value, String expected) {
        if (value == null || !type.isInstance(value)) {
            throw invalid(name, "must be " + expected);
        }
        return type.cast(value);
    }

    @SuppressWarnings("unchecked") // JSON has no other kind of key.
    private static Map<String, ?> withTextKeys(Map<?, ?> map) {
        return (Map<String, ?>) map;
    }
}
