package dev.chestnut.graphql;

import static java.util.Objects.requireNonNull;

import graphql.GraphQLContext;
import graphql.execution.CoercedVariables;
import graphql.execution.TypeFromAST;
import graphql.execution.ValuesResolver;
import graphql.language.Argument;
import graphql.language.VariableDefinition;
import graphql.language.VariableReference;
import graphql.schema.GraphQLSchema;
import graphql.schema.GraphQLTypeUtil;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A top-level field's arguments as a query has them. Resolving them costs more than planning a lookup. So where every
 * variable is a plain value or a list of them, that is done once, with a blank for each variable.
 */
final class WrittenArguments {
    private final GraphQLSchema schema;
    private final String field;
    private final List<Argument> written;
    private final Map<String, Object> blanks = new HashMap<>();
    private final @Nullable Map<String, Object> withBlanks;

    private record Blank(String variable) {}

    WrittenArguments(GraphQLSchema schema, String field, List<Argument> written, List<VariableDefinition> declared) {
        this.schema = schema;
        this.field = field;
        this.written = written;
        declared.forEach(variable -> blanks.put(variable.getName(), new Blank(variable.getName())));
        boolean plain = declared.stream()
                .allMatch(variable -> GraphQLTypeUtil.isLeaf(TypeFromAST.getTypeFromAST(schema, variable.getType())));
        this.withBlanks = plain ? resolve(CoercedVariables.of(blanks)) : null;
    }

    @SuppressWarnings("unchecked") // A map is filled as a map.
    Map<String, Object> with(CoercedVariables values) {
        // A variable that is absent or null changes which arguments there are, or is an error.
        return withBlanks != null && hasAll(values) ? (Map<String, Object>) fill(withBlanks, values) : resolve(values);
    }

    boolean givesLimit(Map<String, ?> variables) {
        for (Argument argument : written) {
            if (argument.getName().equals("limit")) {
                return !(argument.getValue() instanceof VariableReference variable)
                        || variables.containsKey(variable.getName());
            }
        }
        return false;
    }

    private Map<String, Object> resolve(CoercedVariables values) {
        return ValuesResolver.getArgumentValues(
                schema.getCodeRegistry(),
                schema.getQueryType().getField(field).getArguments(),
                written,
                values,
                GraphQLContext.getDefault(),
                Locale.ROOT);
    }

    private boolean hasAll(CoercedVariables values) {
        for (String variable : blanks.keySet()) {
            if (values.get(variable) == null) {
                return false;
            }
        }
        return true;
    }

    private static Object fill(Object value, CoercedVariables values) {
        return switch (value) {
            case Blank blank -> requireNonNull(values.get(blank.variable()));
            case List<?> items ->
                items.stream()
                        .map(item -> item == null ? null : fill(item, values))
                        .toList();
            case Map<?, ?> entries -> {
                Map<Object, @Nullable Object> filled = LinkedHashMap.newLinkedHashMap(entries.size());
                entries.forEach((key, inner) -> filled.put(key, inner == null ? null : fill(inner, values)));
                yield filled;
            }
            default -> value;
        };
    }
}
