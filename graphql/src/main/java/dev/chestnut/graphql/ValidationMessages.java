package dev.chestnut.graphql;

import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Quoted;
import dev.chestnut.core.schema.Values;
import graphql.GraphQLError;
import graphql.language.SourceLocation;
import graphql.parser.InvalidSyntaxException;
import graphql.parser.exceptions.ParseCancelledException;
import graphql.parser.exceptions.ParseCancelledTooDeepException;
import graphql.parser.exceptions.ParseCancelledTooManyNumericLiteralCharactersException;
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
final class ValidationMessages {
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
            "^argument '(?<path>[^']+)' with value '(?<given>.*)' (?<fault>must be an object type|must not be null"
                    + "|is not a valid '(?<type>\\w+)'.*)$",
            Pattern.DOTALL);
    private static final Pattern PREAMBLE = Pattern.compile("^Validation error \\([^)]*\\) ?: ");
    private static final Pattern UNREADABLE = Pattern.compile("token recognition error at: '(.)", Pattern.DOTALL);
    private static final Pattern QUERY_START =
            Pattern.compile("[\\s\uFEFF]*([{#]|query|fragment|mutation|subscription)");
    private static final String EXAMPLE = "{ streets(where: {city: {eq: \"Oslo\"}}, limit: 5) { name } }";

    private static final Pattern UNKNOWN_TYPE = Pattern.compile("Unknown type '(\\w+)'");

    /** @param wording a replacement, in which {@code $1} is the fault's first group */
    private record Remedy(Pattern fault, String wording) {
        Remedy(String fault, String wording) {
            this(Pattern.compile(fault), wording);
        }
    }

    private static final List<Remedy> REMEDIES = List.of(
            new Remedy(
                    "Subselection not allowed .* of field '(\\w+)'",
                    "\"$1\" is a plain value. Remove the braces after it."),
            new Remedy(
                    "'([\\w/]+)' : .*",
                    "\"$1\" is selected twice in different ways. Give each its own alias, as in a: ... b: ..."),
            new Remedy(
                    "Undefined variable '(\\w+)'",
                    "\\$$1 is not declared. Declare it with its type, as in query(\\$$1: String) { ... }."),
            new Remedy("Unused variable '(\\w+)'", "\\$$1 is declared but not used. Use it, or remove it."),
            new Remedy(
                    "Variable '(\\w+)' of type '(.+)' used in position expecting type '(.+)'",
                    "\\$$1 is declared as $2, but is used where $3 is needed. Declare it as \\$$1: $3."),
            new Remedy(
                    "Variable '(\\w+)' has an invalid value: .*coerced Null value for NonNull type '(.+)'",
                    "\\$$1 is missing or holds a null where $2 is needed. Give it a value in the variables."),
            new Remedy(
                    "Variable '(\\w+)' has an invalid value: Expected type 'Map' .*",
                    "\\$$1 has a bare value in place of conditions. Write them as in {\"city\": {\"eq\": \"Oslo\"}}."),
            new Remedy(
                    "Variable '(\\w+)' has an invalid value: .* enum 'SortDirection'.*",
                    "\\$$1 takes \"ASC\" or \"DESC\"."));

    private ValidationMessages() {}

    static QueryFailure of(Api api, List<? extends GraphQLError> errors) {
        return new QueryFailure(errors.stream()
                .limit(MOST_ERRORS)
                .map(error -> reword(api, error))
                .toList());
    }

    static QueryFailure ofSyntax(InvalidSyntaxException error, String query) {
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
                        syntaxFault(error, query),
                        at == null ? List.of() : List.of(at),
                        List.of())));
            }
        };
    }

    private static String syntaxFault(InvalidSyntaxException error, String query) {
        String message = String.valueOf(error.getMessage());
        Matcher unreadable = UNREADABLE.matcher(message);
        boolean unread = unreadable.find();
        String token = unread ? unreadable.group(1) : error.getOffendingToken();
        SourceLocation at = error.getLocation();
        if (token == null || at == null) {
            return oneLine(message);
        }
        String advice = "Follow the form " + EXAMPLE + ".";
        if (!QUERY_START.matcher(query).lookingAt()) {
            return "The query is not GraphQL, or lacks its outer braces. " + advice;
        } else if (token.equals("<EOF>")) {
            return "The query ends too soon. Close every brace, bracket and parenthesis.";
        } else if (token.equals("*")) {
            advice = "Name each field that you want.";
        } else if (token.matches("['`\u2018\u2019\u201c\u201d]")) {
            advice = "Put text in plain double quotes.";
        } else if (token.startsWith("\"")) {
            advice = unread
                    ? "Close the quotes, and double any backslash inside them."
                    : "Only values take quotes, and each follows a name and a colon. " + advice;
        }
        return "The query is not valid GraphQL at line %s, column %s. %s"
                .formatted(at.getLine(), at.getColumn(), advice);
    }

    static QueryFailure tooLarge(String how, int limit) {
        return QueryFailure.of(ErrorCode.LIMIT_EXCEEDED, "The query " + String.format(Locale.ROOT, how, limit) + ".");
    }

    private static Map<String, Object> reword(Api api, GraphQLError error) {
        List<SourceLocation> locations = Objects.requireNonNullElse(error.getLocations(), List.of());
        String message = PREAMBLE.matcher(error.getMessage()).replaceFirst("");
        Object kind = error instanceof ValidationError invalid ? invalid.getValidationErrorType() : null;
        if (kind == ValidationErrorType.MaxQueryDepthExceeded || kind == ValidationErrorType.MaxQueryFieldsExceeded) {
            return QueryFailure.error(ErrorCode.LIMIT_EXCEEDED, oneLine(message) + ". Split it.", locations, List.of());
        }
        for (Pattern pattern : UNKNOWN_FIELD) {
            Matcher unknown = pattern.matcher(message);
            if (unknown.find()) {
                String type = unknown.group("type");
                String name = unknown.group("name");
                return type.equals(Api.QUERY_TYPE)
                        ? QueryFailure.error(ErrorCode.NOT_FOUND, UnknownNames.schema(api, name), locations, List.of())
                        : QueryFailure.error(
                                ErrorCode.INVALID_REQUEST, UnknownNames.field(api, type, name), locations, List.of());
            }
        }
        Matcher argument = UNKNOWN_ARGUMENT.matcher(message);
        Matcher unknownType = UNKNOWN_TYPE.matcher(message);
        Matcher value = WRONG_VALUE.matcher(message);
        List<String> path = error instanceof ValidationError invalid ? invalid.getQueryPath() : List.of();
        if (argument.find() && !path.isEmpty()) {
            message = UnknownNames.argument(api, path.getLast(), argument.group(1));
        } else if (kind == ValidationErrorType.SubselectionRequired && !path.isEmpty()) {
            message = "Name the fields that you want of \"%s\", as in %1$s { %s }."
                    .formatted(path.getLast(), UnknownNames.example(api, path));
        } else if (value.matches()) {
            message = wrongValue(value);
        } else if (kind == ValidationErrorType.UnknownOperation) {
            message = "GraphQL only reads here, so there are no mutations or subscriptions. Write with load or delete.";
        } else if (unknownType.matches()) {
            message = UnknownNames.type(api, unknownType.group(1));
        } else {
            message = withRemedy(message);
        }
        return QueryFailure.error(ErrorCode.INVALID_REQUEST, oneLine(message), locations, List.of());
    }

    private static String withRemedy(String message) {
        for (Remedy remedy : REMEDIES) {
            Matcher fault = remedy.fault().matcher(message);
            if (fault.matches()) {
                return fault.replaceFirst(remedy.wording());
            }
        }
        return message;
    }

    private static String wrongValue(Matcher value) {
        String path = Quoted.of(value.group("path"));
        String type = value.group("type");
        if (type == null && value.group("path").startsWith("then_by")) {
            return path + " takes a list of fields, as in then_by: [{field: \"name\", direction: DESC}].";
        }
        if (type == null) {
            return value.group("fault").endsWith("null")
                    ? path + " can't be null. To select rows with no value, use is_null."
                    : path + " takes conditions in braces, as in where: {city: {eq: \"Oslo\"}}.";
        }
        if (value.group("path").equals("order_by")) {
            return path + " takes one field's name in double quotes, as in order_by: \"name\", direction: DESC.";
        }
        if (value.group("given").startsWith("ArrayValue") && value.group("path").matches(".*\\.(eq|not)")) {
            return path + " takes one value. For a list, use \"in\" or \"not_in\".";
        }
        String expected = switch (type) {
            case "String" -> "text in double quotes";
            case "Int" -> "a whole number from -2147483648 to 2147483647, without quotes";
            case "BigInt" -> "a whole number of under " + Values.MAX_DIGITS + " digits";
            case "Float" -> "a number such as 12.5, of under " + Values.MAX_DIGITS + " digits";
            case "Boolean" -> "true or false, without quotes";
            case "SortDirection" -> "ASC or DESC, without quotes";
            default -> "a " + type;
        };
        return path + " takes " + expected + ".";
    }

    private static String oneLine(String message) {
        String line = message.length() > LONGEST_MESSAGE ? message.substring(0, LONGEST_MESSAGE) + "..." : message;
        return line.replaceAll("\\R", " ").strip();
    }
}
