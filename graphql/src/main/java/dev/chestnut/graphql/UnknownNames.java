package dev.chestnut.graphql;

import dev.chestnut.core.query.FieldNames;
import dev.chestnut.core.query.Operator;
import dev.chestnut.core.query.Quoted;
import dev.chestnut.core.schema.Suggestions;
import graphql.schema.GraphQLFieldDefinition;
import graphql.schema.GraphQLInputObjectType;
import graphql.schema.GraphQLNamedSchemaElement;
import graphql.schema.GraphQLObjectType;
import graphql.schema.GraphQLType;
import graphql.schema.GraphQLTypeUtil;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says what to write in place of a name that doesn't exist: a slip, or a habit from SQL or another GraphQL API. */
final class UnknownNames {
    private UnknownNames() {}

    static String schema(Api api, String name) {
        String missing = "There is no schema " + Quoted.of(name);
        if (api.roots().isEmpty()) {
            return missing
                    + ", or any other yet. Load a file or put a schema first, or check the user and data folder.";
        }
        List<String> known = api.roots().entrySet().stream()
                .filter(root -> !root.getValue().aggregate() || plain(name).matches(".*(agg|count).*"))
                .map(Map.Entry::getKey)
                .toList();
        return missing + ". " + Suggestions.offer(name, known);
    }

    static String field(Api api, String typeName, String name) {
        GraphQLType type = api.schema().getType(typeName);
        String subject = api.subjects().getOrDefault(typeName, typeName);
        List<String> known = fieldsOf(type);
        if (type instanceof GraphQLInputObjectType && known.contains("is_null") && !known.contains("and")) {
            return "%s has no operator %s. %s".formatted(subject, Quoted.of(name), Operator.offer(name, known));
        }
        String advice = FieldNames.offer(name, known);
        for (GraphQLFieldDefinition root : api.schema().getQueryType().getFieldDefinitions()) {
            Api.Root read = api.roots().get(root.getName());
            if (read != null && GraphQLTypeUtil.unwrapAll(root.getType()).equals(type)) {
                advice += read.aggregate() ? ofGroup(name, known) : ofRow(root.getName(), name);
            }
        }
        return "%s has no field %s. %s".formatted(subject, Quoted.of(name), advice);
    }

    static String argument(Api api, String field, String name) {
        String missing = "%s has no argument %s.".formatted(Quoted.of(field), Quoted.of(name));
        Api.Root read = api.roots().get(field);
        if (read == null) {
            return missing;
        }
        GraphQLFieldDefinition root = api.schema().getQueryType().getFieldDefinition(field);
        if (fieldsOf(root.getArgument("where").getType()).contains(name)) {
            return missing + " Put conditions in \"where\", as in where: {%s: {eq: ...}}.".formatted(name);
        }
        String usual = Suggestions.offer(name, names(root.getArguments()));
        return missing + " "
                + switch (plain(name)) {
                    case "filter", "filters", "condition" -> "Did you mean \"where\"?";
                    case "first", "take", "top" -> "Did you mean \"limit\"?";
                    case "sort", "sortby", "order" -> "Sort with order_by: \"field\" and direction: ASC or DESC.";
                    case "offset", "skip", "page", "cursor" ->
                        read.aggregate() ? usual : "To page, give the last row's _cursor as \"after\".";
                    case "groupby", "distinct", "distincton" ->
                        read.aggregate()
                                ? usual
                                : "Use %s_aggregate(group_by: [\"field\"]) { key count }.".formatted(field);
                    default -> usual;
                };
    }

    static String type(Api api, String name) {
        List<String> known = names(api.schema().getAllTypesAsList()).stream()
                .filter(type -> !type.startsWith("__"))
                .toList();
        return "There is no type %s. %s".formatted(Quoted.of(name), FieldNames.offer(name, known));
    }

    /** For a field that needs fields of its own selected. */
    static String example(Api api, List<String> path) {
        GraphQLType type = api.schema().getQueryType();
        for (String step : path) {
            GraphQLFieldDefinition field =
                    type instanceof GraphQLObjectType object ? object.getFieldDefinition(step) : null;
            if (field == null) {
                return "...";
            }
            type = GraphQLTypeUtil.unwrapAll(field.getType());
        }
        return String.join(" ", fieldsOf(type).stream().limit(2).toList());
    }

    private static String ofRow(String root, String name) {
        return switch (plain(name)) {
            case "count", "totalcount", "total", "aggregate" ->
                " To count rows, use { %s_aggregate { count } }.".formatted(root);
            case "nodes", "edges", "items", "rows" -> " Select fields directly: the result is a plain list of rows.";
            default -> "";
        };
    }

    private static String ofGroup(String name, List<String> known) {
        return Suggestions.nearest(name, known).isPresent() ? "" : " The values of the group_by fields are in \"key\".";
    }

    private static List<String> fieldsOf(@Nullable GraphQLType type) {
        if (type instanceof GraphQLObjectType output) {
            return names(output.getFieldDefinitions());
        }
        return type instanceof GraphQLInputObjectType input ? names(input.getFieldDefinitions()) : List.of();
    }

    private static List<String> names(List<? extends GraphQLNamedSchemaElement> elements) {
        return elements.stream().map(GraphQLNamedSchemaElement::getName).toList();
    }

    private static String plain(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }
}
