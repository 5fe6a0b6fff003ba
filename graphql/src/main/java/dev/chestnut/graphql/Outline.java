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
 * the same for any variables, and only the arguments have to be worked out again.
 */
final class Outline {
    private final List<VariableDefinition> declared;
    private final List<Node> roots;

    /**
     * A selected field.
     *
     * @param arguments null if it takes none, or reads no rows
     * @param children empty unless some field inside it takes arguments
     */
    private record Node(Selected field, @Nullable WrittenArguments arguments, List<Node> children) {
        boolean isFixed() {
            return arguments == null && children.isEmpty();
        }
    }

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
                .map(field -> api.roots().containsKey(field.getName())
                        ? node(api, field, blanks)
                        : new Node(selected(field, List.of()), null, List.of()))
                .toList();
    }

    private static Node node(Api api, ExecutableNormalizedField field, @Nullable CoercedVariables blanks) {
        List<Node> children = field.getChildren().stream()
                .map(child -> node(api, child, blanks))
                .toList();
        boolean takesArguments = !children.isEmpty()
                && !field.getFieldDefinitions(api.schema())
                        .getFirst()
                        .getArguments()
                        .isEmpty();
        return new Node(
                selected(field, children.stream().map(Node::field).toList()),
                takesArguments
                        ? new WrittenArguments(
                                api.schema(),
                                field.getSingleObjectTypeName(),
                                field.getName(),
                                field.getAstArguments(),
                                blanks)
                        : null,
                Iterables.all(children, Node::isFixed) ? List.of() : children);
    }

    int rootCount() {
        return roots.size();
    }

    /** Fragments let a short query select many fields. */
    int fieldCount() {
        return roots.stream().mapToInt(root -> count(root.field())).sum();
    }

    /** The top-level fields, with their arguments and those of the fields inside them. */
    List<Selected> with(Api api, Map<String, ?> variables) {
        CoercedVariables values = ValuesResolver.coerceVariableValues(
                api.schema(), declared, raw(variables), GraphQLContext.getDefault(), Locale.ROOT);
        boolean complete = Iterables.all(declared, variable -> values.get(variable.getName()) != null);
        return filled(roots, api, variables, values, complete);
    }

    private static List<Selected> filled(
            List<Node> nodes, Api api, Map<String, ?> variables, CoercedVariables values, boolean complete) {
        List<Selected> fields = new ArrayList<>(nodes.size());
        for (Node node : nodes) {
            Selected field = node.field();
            WrittenArguments written = node.arguments();
            fields.add(
                    node.isFixed()
                            ? field
                            : field.given(
                                    written == null ? Map.of() : written.with(api.schema(), values, complete),
                                    written != null && written.givesLimit(variables),
                                    node.children().isEmpty()
                                            ? field.children()
                                            : filled(node.children(), api, variables, values, complete)));
        }
        return fields;
    }

    private static RawVariables raw(Map<String, ?> variables) {
        return RawVariables.of(Collections.unmodifiableMap(variables));
    }

    private static Selected selected(ExecutableNormalizedField field, List<Selected> children) {
        return new Selected(
                field.getResultKey(), field.getName(), field.getSingleObjectTypeName(), Map.of(), false, children);
    }

    private static int count(Selected field) {
        return 1 + field.children().stream().mapToInt(Outline::count).sum();
    }
}
