package dev.chestnut.server.mcp;

import static java.util.Objects.requireNonNull;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import dev.chestnut.api.Schema;
import dev.chestnut.api.TableStatus;
import dev.chestnut.server.http.Json;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Learns by introspection what GraphQL calls a collection's tables and fields, since it changes the names that it
 * doesn't allow. The query type has a pair of fields for each schema, those with changed names in the schemas' order,
 * and a row's type starts with the schema's fields in order.
 */
final class GraphQlNames {
    private static final String ROOTS =
            "{ __schema { queryType { fields { name type { ofType { ofType { ofType { name } } } } } } } }";
    private static final String FIELDS = "query($type: String!) { __type(name: $type) { fields { name } } }";

    private record Root(String name, String aggregate, String rowType) {}

    private final Chestnut chestnut;
    private final Tables tables;
    private final Map<String, Schema> schemas = new HashMap<>();
    private final Map<String, Root> roots = new HashMap<>();
    private final Map<String, NamedTable> known = new HashMap<>();

    GraphQlNames(Chestnut chestnut, Tables tables) {
        this.chestnut = chestnut;
        this.tables = tables;
        List<Schema> declared = chestnut.schemas().list(tables.scope().tenant());
        declared.forEach(schema -> schemas.put(schema.name(), schema));
        Map<String, Root> offered = offeredRoots();
        requireUnchanged(offered.size() == declared.size()
                && tables.all().stream().allMatch(table -> schemas.containsKey(table.schema())));

        Set<String> kept =
                offered.keySet().stream().filter(schemas::containsKey).collect(Collectors.toSet());
        Iterator<Root> changed = offered.values().stream()
                .filter(root -> !kept.contains(root.name()))
                .iterator();
        for (Schema schema : declared) {
            roots.put(schema.name(), kept.contains(schema.name()) ? offered.get(schema.name()) : changed.next());
        }
    }

    String name(TableStatus table) {
        return requireNonNull(roots.get(table.schema())).name();
    }

    int fieldCount(TableStatus table) {
        return requireNonNull(schemas.get(table.schema())).fields().size();
    }

    /** The table with this name, in GraphQL or as declared. */
    NamedTable table(String name) {
        return tables.all().stream()
                .filter(table -> name(table).equals(name) || table.schema().equals(name))
                .findFirst()
                .map(this::table)
                .orElseThrow(() -> new ChestnutException(
                        ErrorCode.NOT_FOUND,
                        "The collection %s has no table %s. It has: %s.%s"
                                .formatted(
                                        Json.text(tables.scope().collection()),
                                        Json.text(name),
                                        Tables.listed(tables.all().stream()
                                                .map(this::name)
                                                .toList()),
                                        tables.elsewhere(name))));
    }

    NamedTable table(TableStatus table) {
        return known.computeIfAbsent(table.schema(), declared -> {
            Root root = requireNonNull(roots.get(declared));
            Schema schema = requireNonNull(schemas.get(declared));
            List<?> offered = Parsed.list(Parsed.objectAt(data(FIELDS, Map.of("type", root.rowType())), "__type")
                    .get("fields"));
            requireUnchanged(offered.size() >= schema.fields().size());
            Map<String, String> fields = new HashMap<>();
            for (int i = 0; i < schema.fields().size(); i++) {
                fields.put(schema.fields().get(i).name(), nameOf(offered.get(i)));
            }
            return new NamedTable(root.name(), root.aggregate(), table.rows(), schema, fields);
        });
    }

    private Map<String, Root> offeredRoots() {
        List<?> fields = Parsed.list(
                Parsed.objectAt(data(ROOTS, Map.of()), "__schema", "queryType").get("fields"));
        Map<String, Root> offered = new LinkedHashMap<>();
        for (int i = 0; i + 1 < fields.size(); i += 2) {
            String name = nameOf(fields.get(i));
            String rowType = nameOf(Parsed.objectAt(fields.get(i), "type", "ofType", "ofType", "ofType"));
            offered.put(name, new Root(name, nameOf(fields.get(i + 1)), rowType));
        }
        return offered;
    }

    private Map<String, ?> data(String query, Map<String, ?> variables) {
        QueryResult result = chestnut.query(tables.scope(), new QueryRequest(query, variables, null));
        return QueryTool.dataOf(result);
    }

    private static String nameOf(Object element) {
        return String.valueOf(Parsed.object(element).get("name"));
    }

    private static void requireUnchanged(boolean unchanged) {
        if (!unchanged) {
            throw new ChestnutException(ErrorCode.CONFLICT, "A schema changed during this call. Call again.");
        }
    }
}
