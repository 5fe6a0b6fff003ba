package dev.chestnut.graphql;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Sets;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.schema.Values;
import graphql.GraphQLError;
import graphql.ParseAndValidate;
import graphql.language.Document;
import graphql.language.OperationDefinition;
import graphql.language.VariableDefinition;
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
import java.util.stream.Collectors;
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

    /** About what a syntax tree and its validation take, for each character of a query that is all short names. */
    private static final int BYTES_PER_CHARACTER = 200;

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

    /** @param undeclared a variable that the request gives and its query doesn't declare, if there is one */
    record Operation(
            Document syntax,
            @Nullable String name,
            List<Selected> roots,
            @Nullable String undeclared) {}

    private record Key(long api, String query, @Nullable String operationName) {}

    /** A valid query, with its outline unless a directive may change that. */
    private record Known(
            Document syntax,
            Set<String> variables,
            @Nullable Outline outline) {}

    private final Cache<Key, Known> known = CacheBuilder.newBuilder()
            .maximumWeight(CACHED_CHARACTERS)
            .<Key, Known>weigher((key, value) -> key.query().length()
                    + (value.outline() == null ? 0 : 8 * value.outline().fieldCount()))
            .build();

    /** Throws a {@link QueryFailure} if the request is not valid. */
    Operation prepare(Api api, QueryRequest request) {
        String name = request.operationName();
        Key key = new Key(api.serial(), request.query(), name == null || name.isBlank() ? null : name);
        Known cached = known.getIfPresent(key);
        try {
            Document syntax = cached == null ? validate(api, parse(request.query())) : cached.syntax();
            checkDepth(request.variables(), 0);
            Outline outline = cached != null && cached.outline() != null
                    ? cached.outline()
                    : new Outline(api, syntax, key.operationName(), request.variables());
            if (outline.rootCount() > MAX_ROOT_FIELDS) {
                throw ValidationMessages.tooLarge(
                        "has more than %,d top-level fields and aliases. Split it", MAX_ROOT_FIELDS);
            }
            Set<String> declared = cached == null ? variablesOf(syntax) : cached.variables();
            if (cached == null && request.query().length() <= LONGEST_CACHED) {
                boolean mayHaveDirective = request.query().contains("@");
                known.put(key, new Known(syntax, declared, mayHaveDirective ? null : outline));
            }
            Set<String> given = request.variables().keySet();
            String undeclared = declared.containsAll(given) ? null : Collections.min(Sets.difference(given, declared));
            return new Operation(syntax, key.operationName(), outline.with(api, request.variables()), undeclared);
        } catch (InvalidSyntaxException e) {
            throw ValidationMessages.ofSyntax(e, request.query());
        } catch (GoodFaithIntrospectionExceeded e) {
            throw QueryFailure.of(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The introspection query nests too deep or repeats itself. Ask for __schema or __type once.");
        } catch (RuntimeException e) {
            // The library throws a dozen unrelated classes for faults in a query, and marks them all this way.
            if (e instanceof GraphQLError error) {
                throw ValidationMessages.of(api, List.of(error));
            }
            throw e;
        }
    }

    private static Set<String> variablesOf(Document syntax) {
        return syntax.getDefinitionsOfType(OperationDefinition.class).stream()
                .flatMap(operation -> operation.getVariableDefinitions().stream())
                .map(VariableDefinition::getName)
                .collect(Collectors.toSet());
    }

    private static Document parse(String query) {
        if (query.isBlank()) {
            throw QueryFailure.of(
                    ErrorCode.INVALID_REQUEST, "The query is empty. Give one such as { streets { name } }.");
        }
        if (query.length() > MAX_CHARACTERS) {
            throw ValidationMessages.tooLarge(
                    "is longer than %,d characters. Pass long lists as variables", MAX_CHARACTERS);
        }
        MemoryBudget.current().expect((long) BYTES_PER_CHARACTER * Math.min(query.length(), 2 * MAX_TOKENS));
        return Parser.parse(ParserEnvironment.newParserEnvironment()
                .document(query)
                .parserOptions(PARSING)
                .locale(Locale.ROOT)
                .build());
    }

    private static Document validate(Api api, Document syntax) {
        // Validation follows a chain of fragments recursively.
        if (syntax.getDefinitions().size() > MAX_DEFINITIONS) {
            throw ValidationMessages.tooLarge("has more than %,d operations and fragments. Split it", MAX_DEFINITIONS);
        }
        List<ValidationError> errors =
                ParseAndValidate.validate(api.schema(), syntax, rule -> true, Locale.ROOT, COMPLEXITY);
        if (!errors.isEmpty()) {
            throw ValidationMessages.of(api, errors);
        }
        return syntax;
    }

    /** The library reads variables recursively, and has no limit of its own. */
    private static void checkDepth(@Nullable Object value, int depth) {
        if (depth > MAX_VARIABLE_DEPTH) {
            throw ValidationMessages.tooLarge(
                    "has variables that nest more than %,d deep. Flatten them", MAX_VARIABLE_DEPTH);
        }
        if (value instanceof Map<?, ?> map) {
            map.values().forEach(inner -> checkDepth(inner, depth + 1));
        } else if (value instanceof Collection<?> list) {
            list.forEach(inner -> checkDepth(inner, depth + 1));
        }
    }
}
