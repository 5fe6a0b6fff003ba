package dev.chestnut.graphql;

import com.google.common.collect.Iterables;
import graphql.GraphQLContext;
import graphql.execution.CoercedVariables;
import graphql.execution.RawVariables;
import graphql.execution.ValuesResolver;
import graphql.language.Document;
import graphql.language.NodeUtil;
import graphql.language.VariableDefinition;
import graphql.normalized.ExecutableNormalizedField;
import graphql.normalized.ExecutableNormalizedOperationFactory;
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

    /** @param arguments null if the field reads no rows */
    private record Root(Selected field, @Nullable WrittenArguments arguments) {}

    Outline(Api api, Document syntax, @Nullable String operationName, Map<String, ?> variables) {
        this.declared =
                NodeUtil.getOperation(syntax, operationName).operationDefinition.getVariableDefinitions();
        CoercedVariables blanks = WrittenArguments.blanksFor(api.schema(), declared);
        this.roots = ExecutableNormalizedOperationFactory.createExecutableNormalizedOperationWithRawVariables(
                        api.schema(),
                        syntax,
                        operationName,
                        raw(variables),
                        ExecutableNormalizedOperationFactory.Options.defaultOptions()
                                .locale(Locale.ROOT))
                .getTopLevelFields()
                .stream()
                .map(field -> new Root(selected(field), arguments(api, field, blanks)))
                .toList();
    }

    private static @Nullable WrittenArguments arguments(
            Api api, ExecutableNormalizedField field, @Nullable CoercedVariables blanks) {
        return api.roots().containsKey(field.getName())
                ? new WrittenArguments(api.schema(), field.getName(), field.getAstArguments(), blanks)
                : null;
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
        CoercedVariables values = ValuesResolver.coerceVariableValues(
                api.schema(), declared, raw(variables), GraphQLContext.getDefault(), Locale.ROOT);
        boolean complete = Iterables.all(declared, variable -> values.get(variable.getName()) != null);
        List<Selected> fields = new ArrayList<>(roots.size());
        for (Root root : roots) {
            WrittenArguments written = root.arguments();
            fields.add(
                    written == null
                            ? root.field()
                            : root.field()
                                    .given(
                                            written.with(api.schema(), values, complete),
                                            written.givesLimit(variables)));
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

    private static int count(Selected field) {
        return 1 + field.children().stream().mapToInt(Outline::count).sum();
    }
}
