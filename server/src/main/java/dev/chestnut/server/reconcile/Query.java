package dev.chestnut.server.reconcile;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.server.http.Arguments;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One query of a batch. Its type is not kept, since a table has only one.
 *
 * @param text empty if only properties were given
 * @param properties the values of each field, any one of which may be the right one. None is blank
 */
record Query(String text, Map<String, List<String>> properties, int limit) {
    private static final int DEFAULT_LIMIT = 5;
    private static final int MOST_CANDIDATES = 100;
    private static final int MOST_COMBINATIONS = 32;

    static Query of(Arguments given) {
        int limit = given.optional("limit", Integer.class).orElse(DEFAULT_LIMIT);
        if (limit < 1) {
            throw given.invalid("limit", "must be 1 or more");
        }
        if (given.optional("query").isEmpty() && given.groups("properties").isEmpty()) {
            throw given.invalid("query", "is missing, and there are no properties");
        }
        Map<String, List<String>> properties = new LinkedHashMap<>();
        for (Arguments property : given.groups("properties")) {
            String field = property.text("pid");
            Object value = property.optional("v").orElse(List.of());
            List<?> values = value instanceof List<?> several ? several : List.of(value);
            values.stream()
                    .map(each -> Names.text(each instanceof Map<?, ?> entity ? nameOrId(entity) : each))
                    .filter(text -> !text.isBlank())
                    .distinct()
                    .forEach(text -> properties
                            .computeIfAbsent(field, unused -> new ArrayList<>())
                            .add(text));
        }
        String text = Names.text(given.optional("query").orElse(""));
        return new Query(text.isBlank() ? "" : text, properties, Math.min(limit, MOST_CANDIDATES));
    }

    /** An entity's id is another service's, so its name is likelier to be what a field holds. */
    private static String nameOrId(Map<?, ?> entity) {
        return Names.text(entity.get(entity.get("name") == null ? "id" : "name"));
    }

    /** A row for each way to pick one value of every property, with the text among the values of {@code nameField}. */
    List<Map<String, String>> rows(String nameField) {
        Map<String, List<String>> fields = new LinkedHashMap<>();
        if (!text.isEmpty()) {
            fields.put(nameField, new ArrayList<>(List.of(text)));
        }
        properties.forEach((field, values) ->
                fields.computeIfAbsent(field, unused -> new ArrayList<>()).addAll(values));
        List<Map<String, String>> rows = List.of(Map.of());
        for (Map.Entry<String, List<String>> field : fields.entrySet()) {
            if ((long) rows.size() * field.getValue().size() > MOST_COMBINATIONS) {
                throw new ChestnutException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The values of one query's properties may combine in " + MOST_COMBINATIONS
                                + " ways. Send fewer values.");
            }
            rows = rows.stream()
                    .flatMap(row -> field.getValue().stream().map(value -> with(row, field.getKey(), value)))
                    .toList();
        }
        return rows;
    }

    private static Map<String, String> with(Map<String, String> row, String field, String value) {
        Map<String, String> longer = new LinkedHashMap<>(row);
        longer.put(field, value);
        return longer;
    }
}
