package dev.chestnut.core.query;

import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Suggestions;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The conditions that a filter can put on one field. */
public enum Operator {
    EQ("eq", "Equal to this."),
    NOT("not", "Has a value, and not this one."),
    IN("in", "Equal to one of these."),
    NOT_IN("not_in", "Has a value, and none of these."),
    GT("gt", "Greater than this."),
    GTE("gte", "Greater than or equal to this."),
    LT("lt", "Less than this."),
    LTE("lte", "Less than or equal to this."),
    CONTAINS("contains", "Holds this text."),
    STARTS_WITH("startsWith", "Starts with this text."),
    ENDS_WITH("endsWith", "Ends with this text."),
    IS_NULL("is_null", "Has no value (true), or has one (false). Empty text is a value."),
    MATCHES(
            "matches",
            "Has every word of this text, despite case, typos, short forms and order, or means it as a whole.");

    /** Not an operator, but an option beside those on a string. */
    public static final String IGNORE_CASE = "ignore_case";

    private final String id;
    private final String description;

    Operator(String id, String description) {
        this.id = id;
        this.description = description;
    }

    /** Its name in a filter. */
    public String id() {
        return id;
    }

    public String description() {
        return description;
    }

    public static List<Operator> forType(FieldType type) {
        return Arrays.stream(values()).filter(operator -> operator.fits(type)).toList();
    }

    /**
     * A sentence that says which of the known operators to use in place of an unknown one. The nearest spelling won't
     * do for short names: it would answer "neq" with "eq", and "nin" with "in".
     */
    public static String offer(String given, List<String> known) {
        String plain = given.replaceAll("[_$]", "").toLowerCase(Locale.ROOT);
        String meant = switch (plain) {
            case "eq", "is", "equal", "equals", "=", "==" -> EQ.id;
            case "ne", "neq", "noteq", "notequal", "notequals", "isnot", "!=", "<>" -> NOT.id;
            case "in", "or", "anyof", "oneof" -> IN.id;
            case "nin", "notin" -> NOT_IN.id;
            case "gt", "greaterthan", "after", ">" -> GT.id;
            case "gte", "ge", ">=" -> GTE.id;
            case "lt", "lessthan", "before", "<" -> LT.id;
            case "lte", "le", "<=" -> LTE.id;
            case "null", "isnull" -> IS_NULL.id;
            case "like", "regex" -> CONTAINS.id;
            case "mode", "insensitive", "caseinsensitive", "ignorecase" -> IGNORE_CASE;
            case "ilike", "icontains", "fuzzy", "search", "similar" -> MATCHES.id;
            default ->
                plain.startsWith("not") ? "" : Suggestions.nearest(given, known).orElse("");
        };
        if (!known.contains(meant)) {
            return "Choose from: " + String.join(", ", known) + ".";
        }
        boolean inexact = meant.equals(CONTAINS.id) || meant.equals(MATCHES.id);
        return "Did you mean \"" + meant + "\"?"
                + (inexact ? " There are no wildcards, and ignore_case: true makes any operator ignore case." : "");
    }

    boolean fits(FieldType type) {
        return switch (this) {
            case EQ, NOT, IN, NOT_IN, IS_NULL -> true;
            case GT, GTE, LT, LTE -> type != FieldType.BOOLEAN;
            case CONTAINS, STARTS_WITH, ENDS_WITH -> type == FieldType.STRING || type == FieldType.UUID;
            case MATCHES -> type == FieldType.STRING;
        };
    }
}
