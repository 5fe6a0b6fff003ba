package dev.chestnut.core.query;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Values;
import java.nio.charset.StandardCharsets;

/** Checks the values in a filter against the type of the field that they are compared with. */
final class Operands {
    private static final double LARGEST_EXACT_DOUBLE = 0x1p53;

    private Operands() {}

    /** The parsed value of an operand. Any type can be given as text, but text can be given as nothing else. */
    static Object value(Attribute attribute, Object given) {
        FieldType type = attribute.type();
        if (type == FieldType.STRING) {
            return text(attribute, given);
        }
        if (type == FieldType.LONG && given instanceof Double number && Math.abs(number) >= LARGEST_EXACT_DOUBLE) {
            throw unfit(attribute, given, "digits in quotes, since a floating-point number this large is rounded");
        }
        boolean scalar = given instanceof String || given instanceof Number || given instanceof Boolean;
        Object value = scalar ? Values.parse(type, given.toString()) : null;
        if (value == null) {
            throw unfit(attribute, given, expected(type));
        }
        return value;
    }

    static String text(Attribute attribute, Object given) {
        if (!(given instanceof String text)) {
            throw unfit(attribute, given, expected(FieldType.STRING));
        }
        if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
            throw unfit(attribute, given, "whole Unicode characters; this holds half of a surrogate pair");
        }
        return attribute instanceof Caseless ? Caseless.fold(Values.nfc(text)) : Values.nfc(text);
    }

    private static String expected(FieldType type) {
        return switch (type) {
            case STRING -> "text in quotes";
            case INTEGER -> "a whole number from -2147483648 to 2147483647";
            case LONG -> "a whole number";
            case FLOAT -> "a number such as 12.5";
            case BOOLEAN -> "true or false";
            case DATE -> "a date such as \"2024-03-01\"";
            case TIMESTAMP -> "a timestamp such as \"2024-03-01T09:30:00Z\"";
            case TIME -> "a time such as \"09:30:00\"";
            case UUID -> "a UUID such as \"123e4567-e89b-12d3-a456-426614174000\"";
        };
    }

    private static ChestnutException unfit(Attribute attribute, Object given, String expected) {
        return new ChestnutException(
                ErrorCode.INVALID_REQUEST,
                "The %s field \"%s\" can't be compared with %s. Give %s."
                        .formatted(attribute.type().id(), attribute.label(), Quoted.of(given), expected));
    }
}
