package dev.chestnut.server.http;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.LogicalType;
import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.chestnut.api.AskRequest;
import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.DecisionsFileRequest;
import dev.chestnut.api.DuplicatesFileRequest;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SuggestRequest;
import dev.chestnut.api.WriteRequest;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How Jackson binds requests to records: in snake case, with the API's defaults, and taking no type for another. */
final class Binding {
    static final JsonMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(
                    DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS,
                    DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT, DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .withCoercionConfig(
                    LogicalType.Textual,
                    text -> Arrays.stream(CoercionInputShape.values())
                            .forEach(shape -> text.setCoercion(shape, CoercionAction.Fail)))
            .build();

    /** A component with no default here is false if it is a boolean, null if it is nullable, and otherwise required. */
    private static final Map<Class<?>, Map<?, ?>> DEFAULTS = Map.ofEntries(
            defaults(SearchRequest.of(""), "text"),
            defaults(AskRequest.of(""), "question"),
            defaults(SuggestRequest.of(""), "text"),
            defaults(WriteRequest.of("", List.of()), "schema", "rows"),
            defaults(ExportRequest.of("", FileFormat.CSV), "schema"),
            defaults(CollectionInfo.of(""), "id", "name"),
            defaults(CatchUpRequest.ALL),
            Map.entry(DecisionsFileRequest.class, Map.of("on", List.of(), "reading", Map.of())),
            defaults(LoadOptions.DEFAULTS),
            defaults(ReadOptions.DEFAULTS),
            Map.entry(NearestRequest.class, Map.of("limit", SearchRequest.DEFAULT_LIMIT)),
            defaults(MatchRequest.of(""), "schema"),
            defaults(DuplicatesRequest.of(""), "schema"),
            Map.entry(DuplicatesFileRequest.class, Map.of("output", "csv", "every_row", true)),
            Map.entry(MatchFileRequest.class, Map.of("reading", Map.of(), "output", "csv")));

    /** Reflection makes its objects anew each time, which took a twentieth of a search. */
    private static final ClassValue<List<Key>> KEYS = new ClassValue<>() {
        @Override
        protected List<Key> computeValue(Class<?> record) {
            return Arrays.stream(record.getRecordComponents())
                    .map(Binding::keyOf)
                    .toList();
        }
    };

    /** A record's component, as a request has it. */
    record Key(String name, JavaType type, @Nullable Object byDefault, boolean nullable) {}

    private Binding() {}

    static List<Key> keysOf(Class<?> record) {
        return KEYS.get(record);
    }

    private static Key keyOf(RecordComponent component) {
        String name = PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE.translate(component.getName());
        return new Key(
                name,
                MAPPER.constructType(component.getGenericType()),
                defaultOf(component, name),
                component.getAnnotatedType().isAnnotationPresent(Nullable.class));
    }

    private static @Nullable Object defaultOf(RecordComponent component, String name) {
        Object value =
                DEFAULTS.getOrDefault(component.getDeclaringRecord(), Map.of()).get(name);
        if (value == null && component.getType() == boolean.class) {
            return false;
        }
        return value;
    }

    /** What a caller must send for a type that holds one value. */
    static String describe(Class<?> type) {
        if (type.isEnum()) {
            return Arrays.stream(type.getEnumConstants())
                    .map(choice -> ((Enum<?>) choice).name().toLowerCase(Locale.ROOT))
                    .collect(joining(", ", "one of ", ""));
        }
        return switch ((type.isPrimitive() ? ClassUtil.wrapperType(type) : type).getSimpleName()) {
            case "String" -> "text";
            case "Character" -> "one character";
            case "Boolean" -> "true or false";
            case "Integer" -> "a whole number below 2147483648";
            case "Long" -> "a whole number";
            case "float[]" -> "a list of numbers";
            default -> "a number";
        };
    }

    private static Map.Entry<Class<?>, Map<?, ?>> defaults(Record example, String... required) {
        Map<?, ?> values = MAPPER.convertValue(example, Map.class);
        values.keySet().removeAll(List.of(required));
        return Map.entry(example.getClass(), values);
    }
}
