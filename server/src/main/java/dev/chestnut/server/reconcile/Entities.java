package dev.chestnut.server.reconcile;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.GraphQlNames;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import dev.chestnut.api.Schema;
import dev.chestnut.api.Scope;
import dev.chestnut.server.http.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one table's rows with their ids. Only GraphQL gives those. */
final class Entities {
    /** The id of a row without a key. Looking one up reads the table, so other texts are not looked up. */
    private static final Pattern KEYLESS_ID = Pattern.compile("\\w{12,}-\\d+");

    /** Fewer than the conditions that a filter may have. */
    private static final int MOST_CONDITIONS = 2000;

    private final Chestnut chestnut;
    private final Scope scope;
    private final Schema schema;
    private final GraphQlNames names;
    private final String idField;
    private final String selection;

    Entities(Chestnut chestnut, Scope scope, Schema schema) {
        this.chestnut = chestnut;
        this.scope = scope;
        this.schema = schema;
        this.names = chestnut.graphQlNames(scope.tenant()).stream()
                .filter(each -> each.schema().equals(schema.name()))
                .findFirst()
                .orElseThrow(Entities::changed);
        if (!schema.fields().stream().allMatch(field -> names.inRows().containsKey(field.name()))) {
            throw changed();
        }
        this.idField = Objects.requireNonNull(names.builtIn().get("_id"));
        this.selection = idField + " " + String.join(" ", names.inRows().values());
    }

    /** Leaves out the ids that no row has. */
    List<Entity> byIds(List<String> ids) {
        List<String> possible = ids.stream()
                .filter(id -> !schema.key().isEmpty() || KEYLESS_ID.matcher(id).matches())
                .distinct()
                .toList();
        return possible.isEmpty()
                ? List.of()
                : list("where: {%s: {in: %s}}".formatted(idField, Json.text(possible)), possible.size());
    }

    Optional<Entity> byId(String id) {
        return byIds(List.of(id)).stream().findFirst();
    }

    List<Entity> startingWith(String field, String prefix, int limit) {
        return list(
                "where: {%s: {startsWith: %s}}, order_by: %s"
                        .formatted(names.inFilters().get(field), Json.text(prefix), Json.text(field)),
                limit);
    }

    /** The stored rows that a search or a match gave as this one. Only a table without a key can have several. */
    List<Entity> equalTo(Map<String, ?> row, int limit) {
        Stream<String> fields =
                schema.key().isEmpty() ? schema.fields().stream().map(Field::name) : schema.key().stream();
        String conditions = fields.limit(MOST_CONDITIONS)
                .map(field -> names.inFilters().get(field)
                        + (row.get(field) == null ? ": {is_null: true}" : ": {eq: " + Json.text(row.get(field)) + "}"))
                .collect(Collectors.joining(", "));
        return list("where: {" + conditions + "}", limit);
    }

    private List<Entity> list(String arguments, int limit) {
        String query = "{ rows: %s(%s, limit: %s) { %s } }".formatted(names.rows(), arguments, limit, selection);
        QueryResult result = chestnut.query(scope, QueryRequest.of(query));
        if (result.data() == null || !(result.data().get("rows") instanceof List<?> rows)) {
            throw failure(result.errors().getFirst());
        }
        // A result that was cut short would pass for rows that have no values.
        if (rows.size() < limit
                && result.extensions().get("fields") instanceof Map<?, ?> fields
                && fields.get("rows") instanceof Map<?, ?> answered
                && Objects.equals(answered.get("has_more"), true)) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED, "These rows are too large for one reply. Ask for fewer at a time.");
        }
        List<Entity> entities = new ArrayList<>();
        rows.forEach(row -> entities.add(entity((Map<?, ?>) row)));
        return entities;
    }

    private Entity entity(Map<?, ?> row) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        schema.fields()
                .forEach(
                        field -> values.put(field.name(), row.get(names.inRows().get(field.name()))));
        return new Entity(String.valueOf(row.get(idField)), values);
    }

    private static ChestnutException failure(Map<String, Object> error) {
        Object id = error.get("extensions") instanceof Map<?, ?> extensions ? extensions.get("code") : null;
        ErrorCode code = Arrays.stream(ErrorCode.values())
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElse(ErrorCode.INVALID_REQUEST);
        return new ChestnutException(code, String.valueOf(error.get("message")));
    }

    private static ChestnutException changed() {
        return new ChestnutException(ErrorCode.CONFLICT, "The schema changed during this request. Try again.");
    }
}
