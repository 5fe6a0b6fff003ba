package dev.chestnut.graphql;

import graphql.GraphQLContext;
import graphql.execution.CoercedVariables;
import graphql.execution.RawVariables;
import graphql.execution.ValuesResolver;
import graphql.language.Argument;
import graphql.language.Document;
import graphql.language.NodeUtil;
import graphql.language.VariableDefinition;
import graphql.language.VariableReference;
import graphql.normalized.ExecutableNormalizedField;
import graphql.normalized.ExecutableNormalizedOperationFactory;
import graphql.schema.GraphQLSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an operation selects, with its fragments and directives resolved. Unless a directive reads a variable, that is
 * the same for any variables, and only the top-level arguments have to be worked out again.
 */
final class Outline {
    private final List<VariableDefinition> declared;
    private final List<Root> roots;

    private record Root(Selected field, List<Argument> written) {}

    Outline(GraphQLSchema schema, Document syntax, @Nullable String operationName, Map<String, ?> variables) {
        this.roots = ExecutableNormalizedOperationFactory.createExecutableNormalizedOperationWithRawVariables(
                        schema,
                        syntax,
                        operationName,
                        raw(variables),
                        ExecutableNormalizedOperationFactory.Options.defaultOptions()
                                .locale(Locale.ROOT))
                .getTopLevelFields()
                .stream()
                .map(field -> new Root(selected(field), field.getAstArguments()))
                .toList();
        this.declared =
                NodeUtil.getOperation(syntax, operationName).operationDefinition.getVariableDefinitions();
    }

    int rootCount() {
        return roots.size();
    }

    /** Fragments let a short query select many fields. */
    int fieldCount() {
        return roots.stream().mapToInt(root -> count(root.field())).sum();
    }

    /** The top-level fields, with their arguments. No other field that reads rows has any. */
    List<Selected> with(Api api, Map<String, ?> variables) {
        GraphQLSchema schema = api.schema();
        GraphQLContext context = GraphQLContext.getDefault();
        CoercedVariables values =
                ValuesResolver.coerceVariableValues(schema, declared, raw(variables), context, Locale.ROOT);
        List<Selected> fields = new ArrayList<>(roots.size());
        for (Root root : roots) {
            Selected field = root.field();
            if (api.roots().containsKey(field.name())) {
                Map<String, Object> arguments = ValuesResolver.getArgumentValues(
                        schema.getCodeRegistry(),
                        schema.getQueryType().getField(field.name()).getArguments(),
                        root.written(),
                        values,
                        context,
                        Locale.ROOT);
                field = field.given(arguments, givesLimit(root.written(), variables));
            }
            fields.add(field);
        }
        return fields;
    }

    private static RawVariables raw(Map<String, ?> variables) {
        return RawVariables.of(Collections.unmodifiableMap(variables));
    }

    private static Selected selected(ExecutableNormalizedField field) {
        return new Selected(
                field.getResultKey(),
                field.getName(),
                field.getSingleObjectTypeName(),
                Map.of(),
                false,
                field.getChildren().stream().map(Outline::selected).toList());
    }

    private static boolean givesLimit(List<Argument> written, Map<String, ?> variables) {
        for (Argument argument : written) {
            if (argument.getName().equals("limit")) {
                return !(argument.getValue() instanceof VariableReference variable)
                        || variables.containsKey(variable.getName());
            }
        }
        return false;
    }

    private static int count(Selected field) {
        return 1 + field.children().stream().mapToInt(Outline::count).sum();
    }
}
