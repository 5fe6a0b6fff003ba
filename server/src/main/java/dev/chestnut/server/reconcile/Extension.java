package dev.chestnut.server.reconcile;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Schema;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Json;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Data extension: the values of some fields, for the rows that a client has matched. */
record Extension(Schema schema, Entities entities) {
    private static final int MOST_IDS = 10_000;
    private static final Pattern TIMESTAMP =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)?");
    private static final Pattern TAG_START = Pattern.compile("<(?=[a-zA-Z/!?])");

    /** OpenRefine shows a property's name as HTML, so a space keeps a heading from opening a tag. */
    static Map<String, String> property(Field field) {
        String name = TAG_START
                .matcher(field.label().isBlank() ? field.name() : field.label())
                .replaceAll("< ");
        return Map.of("id", field.name(), "name", name, "description", field.description());
    }

    Map<String, Object> proposal(int limit) {
        return Map.of(
                "type",
                schema.name(),
                "properties",
                schema.fields().stream().limit(limit).map(Extension::property).toList());
    }

    /** An id that no row has any more gets no values. */
    Map<String, Object> answer(Arguments request) {
        var unused = List.of(request.required("ids"), request.required("properties"));
        List<String> ids = request.list("ids", String.class);
        if (ids.size() > MOST_IDS) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED, "A request may extend " + MOST_IDS + " rows. Send them in batches.");
        }
        List<Field> fields = request.groups("properties").stream()
                .map(property -> field(property.text("id")))
                .toList();
        Map<String, Entity> found = new HashMap<>();
        entities.byIds(ids).forEach(entity -> found.put(entity.id(), entity));
        List<Field> distinct = fields.stream().distinct().toList();
        if ((long) ids.size() * distinct.size() > 20L * MOST_IDS) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The ids, times the properties, may be " + 20 * MOST_IDS + " at most. Send them in batches.");
        }
        Map<String, Object> rows = new LinkedHashMap<>();
        for (String id : ids) {
            Entity entity = found.get(id);
            Map<String, Object> row = new LinkedHashMap<>();
            for (Field field : distinct) {
                row.put(
                        field.name(),
                        cells(field, entity == null ? null : entity.values().get(field.name())));
            }
            rows.put(id, row);
        }
        return Map.of("meta", fields.stream().map(Extension::property).toList(), "rows", rows);
    }

    private Field field(String name) {
        return schema.field(name)
                .orElseThrow(() -> new ChestnutException(
                        ErrorCode.INVALID_REQUEST,
                        Json.text(schema.name()) + " has no field " + Json.text(name) + "."));
    }

    /** The specification has no form for a long, a boolean, or a date without a time, so those go as text. */
    private static List<Map<String, Object>> cells(Field field, @Nullable Object value) {
        if (value == null) {
            return List.of();
        }
        if (field.type() == FieldType.TIMESTAMP) {
            Matcher timestamp = TIMESTAMP.matcher(value.toString());
            if (timestamp.matches()) {
                return List.of(Map.of("date", value + (timestamp.group(1) == null ? "Z" : "")));
            }
        }
        return List.of(
                switch (value) {
                    case Integer whole -> Map.of("int", whole);
                    case BigDecimal decimal -> Map.of("float", decimal);
                    default -> Map.of("str", value.toString());
                });
    }
}
