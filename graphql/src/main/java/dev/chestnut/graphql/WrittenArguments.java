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
 * A field's arguments as a query has them. Resolving them costs more than planning a lookup. So where every
 * variable is a plain value or a list of them, that is done once, with a blank for each variable.
 */
final class WrittenArguments {
    private final String type;
    private final String field;
    private final List<Argument> written;
    private final @Nullable Map<String, Object> withBlanks;

    private record Blank(String variable) {}

    /** The schema is not kept, since a cached query must not keep it alive. */
    WrittenArguments(
            GraphQLSchema schema,
            String type,
            String field,
            List<Argument> written,
            @Nullable CoercedVariables blanks) {
        this.type = type;
        this.field = field;
        this.written = written;
        this.withBlanks = blanks == null ? null : resolve(schema, blanks);
    }

    /** A blank for each of an operation's variables, or null if one is not plain. */
    static @Nullable CoercedVariables blanksFor(GraphQLSchema schema, List<VariableDefinition> declared) {
        Map<String, Object> blanks = new HashMap<>();
        for (VariableDefinition variable : declared) {
            if (!GraphQLTypeUtil.isLeaf(TypeFromAST.getTypeFromAST(schema, variable.getType()))) {
                return null;
            }
            blanks.put(variable.getName(), new Blank(variable.getName()));
        }
        return CoercedVariables.of(blanks);
    }

    /** @param complete whether every variable has a value. One that has none changes which arguments there are */
    @SuppressWarnings("unchecked") // A map is filled as a map.
    Map<String, Object> with(GraphQLSchema schema, CoercedVariables values, boolean complete) {
        return withBlanks != null && complete
                ? (Map<String, Object>) fill(withBlanks, values)
                : resolve(schema, values);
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

    private Map<String, Object> resolve(GraphQLSchema schema, CoercedVariables values) {
        return ValuesResolver.getArgumentValues(
                schema.getCodeRegistry(),
                requireNonNull(schema.getObjectType(type)).getField(field).getArguments(),
                written,
                values,
                GraphQLContext.getDefault(),
                Locale.ROOT);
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
