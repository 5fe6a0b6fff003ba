package dev.chestnut.server.http;

import static dev.chestnut.server.http.Binding.MAPPER;

import com.fasterxml.jackson.databind.JavaType;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** A request's JSON, bound to a record or read by name, with errors that say what to send. A null counts as absent. */
public final class Arguments {
    private static final int MAX_TEXTS = 2048;

    private final Map<String, ?> values;
    private final String prefix;
    private final Set<String> asked = new LinkedHashSet<>();
    private final Map<String, @Nullable Object> supplied = new HashMap<>();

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
        if (!(parsed instanceof Map<?, ?>)) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "The request must be JSON in braces: {...}.");
        }
        return of(of(Map.of()).asMap("", parsed));
    }

    /** Binds all that has not been read yet to a record, and refuses any key that it lacks. */
    public <R extends Record> R as(Class<R> type) {
        return construct(components(type, true), type);
    }

    /** Binds the keys that a record has, and leaves the others to be read. */
    public <R extends Record> R part(Class<R> type) {
        return construct(components(type, false), type);
    }

    /** Sets a component that the server decides, and that no caller can give. */
    public Arguments with(String name, @Nullable Object value) {
        supplied.put(name, value);
        return this;
    }

    public Optional<Object> optional(String name) {
        asked.add(name);
        return Optional.ofNullable(values.get(name));
    }

    public <T> Optional<T> optional(String name, Class<T> type) {
        return optional(name).map(value -> convert(name, value, type));
    }

    public Object required(String name) {
        return optional(name).orElseThrow(() -> invalid(name, "is missing"));
    }

    public String text(String name) {
        return convert(name, required(name), String.class);
    }

    public Optional<String> optionalText(String name) {
        return optional(name, String.class);
    }

    /** Empty when absent. */
    public Map<String, ?> map(String name) {
        return asMap(name, optional(name).orElse(Map.of()));
    }

    /** Empty when absent. */
    public Arguments group(String name) {
        return new Arguments(map(name), prefix + name + ".");
    }

    /** Empty when absent. */
    public <T> List<T> list(String name, Class<T> element) {
        return each(name, optional(name).orElse(List.of()), (place, item) -> convert(place, item, element));
    }

    /** Empty when absent. */
    public List<Arguments> groups(String name) {
        return each(name, optional(name).orElse(List.of()), this::asGroup);
    }

    /** The texts to embed. Each one's vector is a thousand times as large as the shortest text. */
    public List<String> textsToEmbed() {
        List<String> texts = each("texts", required("texts"), (place, text) -> convert(place, text, String.class));
        if (texts.size() > MAX_TEXTS) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED, "A request may embed " + MAX_TEXTS + " texts. Send them in batches.");
        }
        return texts;
    }

    @SuppressWarnings("unchecked") // JSON has no other kind of key.
    public Map<String, ?> asMap(String name, @Nullable Object value) {
        if (!(value instanceof Map<?, ?> map)) {
            throw invalid(name, "must be in braces: {...}");
        }
        return (Map<String, ?>) map;
    }

    /** Refuses whatever has not been read by now, so that a misspelt option is never silently ignored. */
    public void refuseOthers() {
        for (String name : values.keySet()) {
            if (!asked.contains(name)) {
                LevenshteinDistance edits = new LevenshteinDistance(Math.clamp(name.length() / 2, 1, 3));
                String nearest = asked.stream()
                        .filter(known -> edits.apply(name, known) >= 0)
                        .min(Comparator.comparing(known -> edits.apply(name, known)))
                        .map(known -> " Did you mean " + Json.text(known) + "?")
                        .orElse("");
                throw invalid(name, "is not known here." + nearest + " These are: " + String.join(", ", asked));
            }
        }
    }

    public ChestnutException invalid(String name, String problem) {
        return new ChestnutException(ErrorCode.INVALID_REQUEST, Json.text(prefix + name) + " " + problem + ".");
    }

    /** A misspelt key is refused before its absence under the right name is complained of. */
    private Map<String, @Nullable Object> components(Class<?> record, boolean whole) {
        Map<String, Binding.Key> wanted = new LinkedHashMap<>();
        Binding.keysOf(record).forEach(key -> wanted.put(key.name(), key));
        wanted.keySet().removeAll(supplied.keySet());
        asked.addAll(wanted.keySet());
        if (whole) {
            refuseOthers();
        }
        Map<String, @Nullable Object> components = new HashMap<>(supplied);
        wanted.forEach((name, key) -> {
            Object value = optional(name).orElse(key.byDefault());
            if (value != null) {
                components.put(name, checked(name, value, key.type()));
            } else if (!key.nullable()) {
                throw invalid(name, "is missing");
            }
        });
        return components;
    }

    /** Jackson's own errors speak of Java's types, so each part is checked by itself and named as the caller wrote it. */
    private Object checked(String name, @Nullable Object value, JavaType type) {
        JavaType content = type.getContentType();
        if (type.isRecordType()) {
            return asGroup(name, value).components(type.getRawClass(), true);
        }
        if (type.isCollectionLikeType()) {
            return each(name, value, (place, item) -> checked(place, item, content));
        }
        if (type.isMapLikeType()) {
            Map<String, ?> map = asMap(name, value);
            if (!content.isJavaLangObject()) {
                map.forEach((key, item) -> checked(name + "." + key, item, content));
            }
            return map;
        }
        return convert(name, value, type.getRawClass());
    }

    public <T> T convert(String name, @Nullable Object value, Class<T> type) {
        if (type.isRecord()) {
            return construct(asGroup(name, value).components(type, true), type);
        }
        try {
            // Jackson would take text for a vector in Base64.
            if (value != null && type.isArray() == value instanceof List) {
                return type.isInstance(value) ? type.cast(value) : MAPPER.convertValue(value, type);
            }
        } catch (IllegalArgumentException mismatch) {
            // Refused below, without Jackson's message, which quotes the value.
        }
        throw invalid(name, "must be " + Binding.describe(type));
    }

    private static <T> T construct(Map<String, ?> components, Class<T> record) {
        try {
            return MAPPER.convertValue(components, record);
        } catch (IllegalArgumentException e) {
            throw Failures.rootOf(e) instanceof ChestnutException refusal ? refusal : e;
        }
    }

    private Arguments asGroup(String name, @Nullable Object value) {
        return new Arguments(asMap(name, value), prefix + name + ".");
    }

    private <T> List<T> each(String name, @Nullable Object value, BiFunction<String, @Nullable Object, T> element) {
        if (!(value instanceof List<?> list)) {
            throw invalid(name, "must be a list");
        }
        return IntStream.range(0, list.size())
                .mapToObj(i -> element.apply(name + "[" + i + "]", list.get(i)))
                .toList();
    }
}
