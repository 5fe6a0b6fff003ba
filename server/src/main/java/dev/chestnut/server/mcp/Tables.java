package dev.chestnut.server.mcp;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.GraphQlNames;
import dev.chestnut.api.Schema;
import dev.chestnut.api.Scope;
import dev.chestnut.api.TableStatus;
import dev.chestnut.server.http.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The collection that one call is about, and the tables that it has at that moment. */
final class Tables {
    private static final int MAX_LISTED = 40;

    private final Map<String, List<TableStatus>> byCollection;
    private final Scope scope;
    private final Chestnut chestnut;

    Tables(Chestnut chestnut, Reach reach, @Nullable String asked) {
        this.chestnut = chestnut;
        byCollection = chestnut.status(reach.tenant()).tables().stream()
                .filter(table ->
                        reach.collection() == null || table.collection().equals(reach.collection()))
                .collect(groupingBy(TableStatus::collection, TreeMap::new, toList()));
        if (byCollection.isEmpty()) {
            String place = reach.collection() == null ? "" : " into the collection " + Json.text(reach.collection());
            throw new ChestnutException(
                    ErrorCode.NOT_FOUND,
                    "No table has been loaded" + place + " yet. Ask the user to load one with \"chestnut load FILE\".");
        }
        scope = new Scope(reach.tenant(), choose(asked));
    }

    Scope scope() {
        return scope;
    }

    /** Reads the tables' schemas, and the names that GraphQL gives them. */
    List<NamedTable> named() {
        Map<String, Schema> schemas = new HashMap<>();
        Map<String, GraphQlNames> names = new HashMap<>();
        chestnut.schemas().list(scope.tenant()).forEach(schema -> schemas.put(schema.name(), schema));
        chestnut.graphQlNames(scope.tenant()).forEach(named -> names.put(named.schema(), named));
        List<NamedTable> tables = new ArrayList<>();
        for (TableStatus table : byCollection.getOrDefault(scope.collection(), List.of())) {
            Schema schema = schemas.get(table.schema());
            GraphQlNames named = names.get(table.schema());
            if (schema == null || named == null) {
                throw new ChestnutException(ErrorCode.CONFLICT, "A schema changed during this call. Call again.");
            }
            tables.add(new NamedTable(
                    named.rows(), named.aggregate(), table.rows(), schema, named.inRows(), named.references()));
        }
        return tables;
    }

    /** The table with this name, in GraphQL or as declared. */
    NamedTable find(String name, List<NamedTable> among) {
        for (NamedTable table : among) {
            if (table.name().equals(name) || table.schema().name().equals(name)) {
                return table;
            }
        }
        String known = listed(among.stream().map(NamedTable::name).toList());
        throw new ChestnutException(
                ErrorCode.NOT_FOUND,
                "The collection %s has no table %s. It has: %s.%s"
                        .formatted(Json.text(scope.collection()), Json.text(name), known, elsewhere(name)));
    }

    List<String> otherCollections() {
        return byCollection.keySet().stream()
                .filter(name -> !name.equals(scope.collection()))
                .limit(MAX_LISTED)
                .toList();
    }

    /** The collections that do have a table which this one lacks, as advice, or empty. */
    private String elsewhere(String schema) {
        List<String> having = byCollection.keySet().stream()
                .filter(name -> byCollection.getOrDefault(name, List.of()).stream()
                        .anyMatch(table -> table.schema().equals(schema)))
                .toList();
        return having.isEmpty() ? "" : " To read it, give \"collection\" as one of: " + listed(having) + ".";
    }

    static String listed(Collection<String> names) {
        String more = names.size() > MAX_LISTED ? " and " + (names.size() - MAX_LISTED) + " more" : "";
        return names.stream().limit(MAX_LISTED).map(Json::text).collect(joining(", ", "", more));
    }

    private String choose(@Nullable String asked) {
        if (asked == null && byCollection.size() == 1) {
            return byCollection.keySet().iterator().next();
        }
        String name = asked == null ? Scope.DEFAULT_NAME : asked;
        if (byCollection.containsKey(name)) {
            return name;
        }
        String problem = asked == null
                ? "There are several collections."
                : "There is no collection " + Json.text(asked) + " with tables here.";
        throw new ChestnutException(
                asked == null ? ErrorCode.INVALID_REQUEST : ErrorCode.NOT_FOUND,
                problem + " Give \"collection\" as one of: " + listed(byCollection.keySet()) + ".");
    }
}
