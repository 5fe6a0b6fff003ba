package dev.chestnut.graphql;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.core.schema.Values;
import graphql.GraphQLError;
import graphql.ParseAndValidate;
import graphql.execution.RawVariables;
import graphql.language.Argument;
import graphql.language.Document;
import graphql.language.OperationDefinition;
import graphql.language.VariableReference;
import graphql.normalized.ExecutableNormalizedField;
import graphql.normalized.ExecutableNormalizedOperationFactory;
import graphql.parser.InvalidSyntaxException;
import graphql.parser.Parser;
import graphql.parser.ParserEnvironment;
import graphql.parser.ParserOptions;
import graphql.validation.GoodFaithIntrospectionExceeded;
import graphql.validation.QueryComplexityLimits;
import graphql.validation.ValidationError;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns a request into the fields that it selects, within stated limits, and remembers the queries that it has read. */
final class Operations {
    static final int MAX_CHARACTERS = 1_000_000;
    static final int MAX_TOKENS = 100_000;
    static final int MAX_ROOT_FIELDS = 1_000;
    static final int MAX_FIELDS = 20_000;
    static final int MAX_DEFINITIONS = 200;
    static final int MAX_DEPTH = 20;
    static final int MAX_VARIABLE_DEPTH = 64;

    private static final int LONGEST_CACHED = 20_000;
    private static final int CACHED_CHARACTERS = 500_000;

    private static final ParserOptions PARSING = ParserOptions.newParserOptions()
            .maxCharacters(MAX_CHARACTERS + 1)
            .maxTokens(MAX_TOKENS)
            .maxWhitespaceTokens(MAX_CHARACTERS)
            .maxNumericLiteralCharacters(Values.MAX_DIGITS)
            .captureLineComments(false)
            .build();
    private static final QueryComplexityLimits COMPLEXITY = QueryComplexityLimits.newLimits()
            .maxDepth(MAX_DEPTH)
            .maxFieldsCount(MAX_FIELDS)
            .build();

    record Operation(Document syntax, @Nullable String name, List<Selected> roots) {

        /** The variables that a request gives and its query doesn't declare. */
        List<String> undeclared(Map<String, ?> variables) {
            Set<String> names = new TreeSet<>(variables.keySet());
            for (OperationDefinition operation : syntax.getDefinitionsOfType(OperationDefinition.class)) {
                operation.getVariableDefinitions().forEach(variable -> names.remove(variable.getName()));
            }
            return List.copyOf(names);
        }
    }

    private record Key(long api, String query, @Nullable String operationName) {}

    /** A valid query, with what it selects when it is given no variables, once it has run that way. */
    private record Known(Document syntax, @Nullable List<Selected> withoutVariables) {}

    private final Cache<Key, Known> known = CacheBuilder.newBuilder()
            .maximumWeight(CACHED_CHARACTERS)
            .<Key, Known>weigher((key, value) -> key.query().length() + 8 * count(value.withoutVariables()))
            .build();

    /** Throws a {@link QueryFailure} if the request is not valid. */
    Operation prepare(Api api, QueryRequest request) {
        String name = request.operationName();
        Key key = new Key(api.serial(), request.query(), name == null || name.isBlank() ? null : name);
        boolean plain = request.variables().isEmpty();
        Known cached = known.getIfPresent(key);
        if (cached != null && plain && cached.withoutVariables() != null) {
            return new Operation(cached.syntax(), key.operationName(), cached.withoutVariables());
        }
        try {
            Document syntax = cached == null ? validate(api, parse(request.query())) : cached.syntax();
            List<Selected> roots = select(api, syntax, key.operationName(), request.variables());
            if ((cached == null || plain) && request.query().length() <= LONGEST_CACHED) {
                known.put(key, new Known(syntax, plain ? roots : null));
            }
            return new Operation(syntax, key.operationName(), roots);
        } catch (InvalidSyntaxException e) {
            throw Wording.ofSyntax(e, request.query());
        } catch (GoodFaithIntrospectionExceeded e) {
            throw QueryFailure.of(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The introspection query nests too deep or repeats itself. Ask for __schema or __type once.");
        } catch (RuntimeException e) {
            // The library throws a dozen unrelated classes for faults in a query, and marks them all this way.
            if (e instanceof GraphQLError error) {
                throw Wording.of(api, List.of(error));
            }
            throw e;
        }
    }

    private static Document parse(String query) {
        if (query.isBlank()) {
            throw QueryFailure.of(
                    ErrorCode.INVALID_REQUEST, "The query is empty. Give one such as { streets { name } }.");
        }
        if (query.length() > MAX_CHARACTERS) {
            throw Wording.tooLarge("is longer than %,d characters. Pass long lists as variables", MAX_CHARACTERS);
        }
        return Parser.parse(ParserEnvironment.newParserEnvironment()
                .document(query)
                .parserOptions(PARSING)
                .locale(Locale.ROOT)
                .build());
    }

    private static Document validate(Api api, Document syntax) {
        // Validation follows a chain of fragments recursively.
        if (syntax.getDefinitions().size() > MAX_DEFINITIONS) {
            throw Wording.tooLarge("has more than %,d operations and fragments. Split it", MAX_DEFINITIONS);
        }
        List<ValidationError> errors =
                ParseAndValidate.validate(api.schema(), syntax, rule -> true, Locale.ROOT, COMPLEXITY);
        if (!errors.isEmpty()) {
            throw Wording.of(api, errors);
        }
        return syntax;
    }

    private static List<Selected> select(
            Api api, Document syntax, @Nullable String operationName, Map<String, ?> variables) {
        checkDepth(variables, 0);
        List<ExecutableNormalizedField> roots =
                ExecutableNormalizedOperationFactory.createExecutableNormalizedOperationWithRawVariables(
                                api.schema(),
                                syntax,
                                operationName,
                                RawVariables.of(Collections.unmodifiableMap(variables)),
                                ExecutableNormalizedOperationFactory.Options.defaultOptions()
                                        .locale(Locale.ROOT))
                        .getTopLevelFields();
        if (roots.size() > MAX_ROOT_FIELDS) {
            throw Wording.tooLarge("has more than %,d top-level fields and aliases. Split it", MAX_ROOT_FIELDS);
        }
        return selected(roots, variables);
    }

    private static List<Selected> selected(List<ExecutableNormalizedField> fields, Map<String, ?> variables) {
        return fields.stream()
                .map(field -> new Selected(
                        field.getResultKey(),
                        field.getName(),
                        field.getSingleObjectTypeName(),
                        field.getResolvedArguments(),
                        givesLimit(field, variables),
                        selected(field.getChildren(), variables)))
                .toList();
    }

    private static boolean givesLimit(ExecutableNormalizedField field, Map<String, ?> variables) {
        for (Argument argument : field.getAstArguments()) {
            if (argument.getName().equals("limit")) {
                return !(argument.getValue() instanceof VariableReference variable)
                        || variables.containsKey(variable.getName());
            }
        }
        return false;
    }

    /** The library reads variables recursively, and has no limit of its own. */
    private static void checkDepth(@Nullable Object value, int depth) {
        if (depth > MAX_VARIABLE_DEPTH) {
            throw Wording.tooLarge("has variables that nest more than %,d deep. Flatten them", MAX_VARIABLE_DEPTH);
        }
        if (value instanceof Map<?, ?> map) {
            map.values().forEach(inner -> checkDepth(inner, depth + 1));
        } else if (value instanceof Collection<?> list) {
            list.forEach(inner -> checkDepth(inner, depth + 1));
        }
    }

    /** Fragments let a short query select many fields. */
    private static int count(@Nullable List<Selected> fields) {
        return fields == null
                ? 0
                : fields.stream().mapToInt(field -> 1 + count(field.children())).sum();
    }
}
