package dev.chestnut.graphql;

import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Quoted;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.schema.Values;
import graphql.GraphQLError;
import graphql.language.SourceLocation;
import graphql.parser.InvalidSyntaxException;
import graphql.parser.exceptions.ParseCancelledException;
import graphql.parser.exceptions.ParseCancelledTooDeepException;
import graphql.parser.exceptions.ParseCancelledTooManyNumericLiteralCharactersException;
import graphql.schema.GraphQLInputObjectType;
import graphql.schema.GraphQLNamedSchemaElement;
import graphql.schema.GraphQLObjectType;
import graphql.schema.GraphQLType;
import graphql.validation.ValidationError;
import graphql.validation.ValidationErrorType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewords the library's errors for people and agents: with the nearest name, and without its syntax trees. It gives the
 * names involved only inside its messages, so they are read from there; any other message is passed on.
 */
final class Wording {
    private static final int MOST_ERRORS = 10;
    private static final int LONGEST_MESSAGE = 400;

    private static final List<Pattern> UNKNOWN_FIELD = List.of(
            Pattern.compile("Field '(?<name>\\w+)' in type '(?<type>\\w+)' is undefined$"),
            Pattern.compile("contains a field not in '(?<type>\\w+)': '(?<name>\\w+)'$"),
            Pattern.compile(
                    "field name '(?<name>.*)' that is not defined for input object type '(?<type>\\w+)'",
                    Pattern.DOTALL));
    private static final Pattern UNKNOWN_ARGUMENT = Pattern.compile("Unknown field argument '(\\w+)'$");
    private static final Pattern WRONG_VALUE = Pattern.compile(
            "^argument '(?<path>[^']+)' with value '.*' (?<fault>must be an object type|must not be null"
                    + "|is not a valid '(?<type>\\w+)'.*)$",
            Pattern.DOTALL);
    private static final Pattern PREAMBLE = Pattern.compile("^Validation error \\([^)]*\\) ?: ");

    private Wording() {}

    static QueryFailure of(Api api, List<? extends GraphQLError> errors) {
        return new QueryFailure(errors.stream()
                .limit(MOST_ERRORS)
                .map(error -> reword(api, error))
                .toList());
    }

    static QueryFailure ofSyntax(InvalidSyntaxException error) {
        return switch (error) {
            case ParseCancelledException e ->
                tooLarge("has more than %,d tokens. Pass long lists as variables", Operations.MAX_TOKENS);
            case ParseCancelledTooDeepException e ->
                tooLarge("nests too deep. Filters and selections may each nest %,d deep", Filter.MAX_DEPTH);
            case ParseCancelledTooManyNumericLiteralCharactersException e ->
                tooLarge("has a number of more than %,d digits", Values.MAX_DIGITS);
            default -> {
                SourceLocation at = error.getLocation();
                yield new QueryFailure(List.of(QueryFailure.error(
                        ErrorCode.INVALID_REQUEST,
                        oneLine(String.valueOf(error.getMessage())),
                        at == null ? List.of() : List.of(at),
                        List.of())));
            }
        };
    }

    static QueryFailure tooLarge(String how, int limit) {
        return QueryFailure.of(ErrorCode.LIMIT_EXCEEDED, "The query " + String.format(Locale.ROOT, how, limit) + ".");
    }

    private static Map<String, Object> reword(Api api, GraphQLError error) {
        List<SourceLocation> locations = Objects.requireNonNullElse(error.getLocations(), List.of());
        String message = PREAMBLE.matcher(error.getMessage()).replaceFirst("");
        Object kind = error instanceof ValidationError invalid ? invalid.getValidationErrorType() : null;
        if (kind == ValidationErrorType.MaxQueryDepthExceeded || kind == ValidationErrorType.MaxQueryFieldsExceeded) {
            return QueryFailure.error(ErrorCode.LIMIT_EXCEEDED, oneLine(message), locations, List.of());
        }
        for (Pattern pattern : UNKNOWN_FIELD) {
            Matcher unknown = pattern.matcher(message);
            if (unknown.find()) {
                String type = unknown.group("type");
                String name = unknown.group("name");
                return type.equals(Api.QUERY_TYPE)
                        ? QueryFailure.error(ErrorCode.NOT_FOUND, unknownSchema(api, name), locations, List.of())
                        : QueryFailure.error(
                                ErrorCode.INVALID_REQUEST, unknownField(api, type, name), locations, List.of());
            }
        }
        Matcher argument = UNKNOWN_ARGUMENT.matcher(message);
        Matcher value = WRONG_VALUE.matcher(message);
        if (argument.find() && error instanceof ValidationError invalid) {
            message = unknownArgument(api, invalid.getQueryPath(), argument.group(1));
        } else if (value.matches()) {
            message = wrongValue(value);
        } else if (kind == ValidationErrorType.UnknownOperation) {
            message = "GraphQL only reads here, so there are no mutations or subscriptions. Write with load or delete.";
        }
        return QueryFailure.error(ErrorCode.INVALID_REQUEST, oneLine(message), locations, List.of());
    }

    private static String unknownSchema(Api api, String name) {
        String missing = "There is no schema " + Quoted.of(name);
        if (api.roots().isEmpty()) {
            return missing
                    + ", or any other yet. Load a file or put a schema first, or check the user and data folder.";
        }
        List<String> known = api.roots().entrySet().stream()
                .filter(root -> !root.getValue().aggregate() || name.contains("_agg"))
                .map(Map.Entry::getKey)
                .toList();
        return missing + ". " + Suggestions.offer(name, known);
    }

    private static String unknownField(Api api, String typeName, String name) {
        GraphQLType type = api.schema().getType(typeName);
        List<String> known = List.of();
        if (type instanceof GraphQLObjectType output) {
            known = names(output.getFieldDefinitions());
        } else if (type instanceof GraphQLInputObjectType input) {
            known = names(input.getFieldDefinitions());
        }
        boolean operators = type instanceof GraphQLInputObjectType && !known.contains("and");
        return "%s has no %s %s. %s"
                .formatted(
                        api.subjects().getOrDefault(typeName, typeName),
                        operators ? "operator" : "field",
                        Quoted.of(name),
                        Suggestions.offer(name, known));
    }

    private static String unknownArgument(Api api, List<String> path, String name) {
        String field = path.isEmpty() ? "" : path.getLast();
        String missing = "%s has no argument %s.".formatted(Quoted.of(field), Quoted.of(name));
        if (!api.roots().containsKey(field)) {
            return missing;
        }
        List<String> known =
                names(api.schema().getQueryType().getFieldDefinition(field).getArguments());
        return missing + " " + Suggestions.offer(name, known);
    }

    private static String wrongValue(Matcher value) {
        String path = Quoted.of(value.group("path"));
        String type = value.group("type");
        if (type == null) {
            return value.group("fault").endsWith("null")
                    ? path + " can't be null. To select rows with no value, use is_null."
                    : path + " takes conditions in braces, as in where: {city: {eq: \"Oslo\"}}.";
        }
        String expected = switch (type) {
            case "String" -> "text in double quotes";
            case "Int" -> "a whole number from -2147483648 to 2147483647, without quotes";
            case "BigInt" -> "a whole number of under " + Values.MAX_DIGITS + " digits";
            case "Float" -> "a number of under " + Values.MAX_DIGITS + " digits";
            case "Boolean" -> "true or false, without quotes";
            case "SortDirection" -> "ASC or DESC, without quotes";
            default -> "a " + type;
        };
        return path + " takes " + expected + ".";
    }

    private static List<String> names(List<? extends GraphQLNamedSchemaElement> elements) {
        return elements.stream().map(GraphQLNamedSchemaElement::getName).toList();
    }

    private static String oneLine(String message) {
        String line = message.length() > LONGEST_MESSAGE ? message.substring(0, LONGEST_MESSAGE) + "..." : message;
        return line.replaceAll("\\R", " ").strip();
    }
}
