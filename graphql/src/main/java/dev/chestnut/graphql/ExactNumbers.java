package dev.chestnut.graphql;

import dev.chestnut.api.FieldType;
import dev.chestnut.core.query.Quoted;
import dev.chestnut.core.schema.Values;
import graphql.GraphQLContext;
import graphql.execution.CoercedVariables;
import graphql.language.FloatValue;
import graphql.language.IntValue;
import graphql.language.StringValue;
import graphql.language.Value;
import graphql.schema.Coercing;
import graphql.schema.CoercingParseLiteralException;
import graphql.schema.CoercingParseValueException;
import graphql.schema.GraphQLScalarType;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Number scalars that never pass through a double. Each is accepted as a number or as a string. */
final class ExactNumbers implements Coercing<BigDecimal, Object> {
    static final GraphQLScalarType FLOAT = GraphQLScalarType.newScalar()
            .name("Float")
            .description("A decimal number. Its digits are kept exactly.")
            .coercing(new ExactNumbers(FieldType.FLOAT))
            .build();

    static final GraphQLScalarType BIG_INT = GraphQLScalarType.newScalar()
            .name("BigInt")
            .description("A whole number of any size. It is sent as a string, and accepted as a string or a number.")
            .coercing(new ExactNumbers(FieldType.LONG))
            .build();

    private static final double LARGEST_EXACT_DOUBLE = 0x1p53;

    private final FieldType type;

    private ExactNumbers(FieldType type) {
        this.type = type;
    }

    @Override
    public Object serialize(Object value, GraphQLContext context, Locale locale) {
        return Values.present(type, value);
    }

    @Override
    public BigDecimal parseValue(Object given, GraphQLContext context, Locale locale) {
        if (type == FieldType.LONG && given instanceof Double number && Math.abs(number) >= LARGEST_EXACT_DOUBLE) {
            throw new CoercingParseValueException(given + " has been rounded. Send its digits as a string.");
        }
        BigDecimal number = parse(given);
        if (number == null) {
            throw new CoercingParseValueException(Quoted.of(given) + " is not " + expected());
        }
        return number;
    }

    @Override
    public BigDecimal parseLiteral(Value<?> given, CoercedVariables variables, GraphQLContext context, Locale locale) {
        BigDecimal number = parse(
                switch (given) {
                    case IntValue whole -> whole.getValue();
                    case FloatValue decimal -> decimal.getValue();
                    case StringValue text -> text.getValue();
                    default -> null;
                });
        if (number == null) {
            throw new CoercingParseLiteralException("Give " + expected());
        }
        return number;
    }

    @Override
    public Value<?> valueToLiteral(Object given, GraphQLContext context, Locale locale) {
        BigDecimal number = parseValue(given, context, locale);
        return type == FieldType.LONG ? new StringValue(number.toPlainString()) : new FloatValue(number);
    }

    private @Nullable BigDecimal parse(@Nullable Object given) {
        return given instanceof Number || given instanceof String
                ? (BigDecimal) Values.parse(type, given.toString())
                : null;
    }

    private String expected() {
        return (type == FieldType.LONG ? "a whole number" : "a number such as 12.5,") + " of under " + Values.MAX_DIGITS
                + " digits.";
    }
}
