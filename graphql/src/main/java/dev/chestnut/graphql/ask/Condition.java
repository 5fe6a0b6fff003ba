package dev.chestnut.graphql.ask;

import com.google.common.collect.ImmutableMap;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One test in a plan.
 *
 * @param value as the model wrote it
 * @param stored the spellings that an equality tests for, which are the value alone until it is resolved. For a
 *     part of a text, the whole values that spell it otherwise
 */
record Condition(Term term, Operator operator, String value, List<String> stored) {

    /** A year, a month or a day. */
    record Period(LocalDate first, LocalDate last) {}

    Condition(Term term, Operator operator, String value) {
        this(term, operator, value, operator.testsPartOfText() ? List.of() : List.of(value));
    }

    /** Whether the value is a person's words for something stored, rather than a number, a date or the like. */
    boolean isText() {
        boolean namesRow = !term.isFigure()
                && term.field().field().references() != null
                && operator.isEquality()
                && parsed() == null;
        return operator.takesValue() && (term.type() == FieldType.STRING || namesRow);
    }

    /** Null if the value doesn't fit the term's type. */
    @Nullable
    Object parsed() {
        return Values.parse(term.type(), value);
    }

    @Nullable
    Period period() {
        if (term.type() != FieldType.DATE && term.type() != FieldType.TIMESTAMP) {
            return null;
        }
        if (value.matches("\\d{4}") && Values.parse(FieldType.DATE, value + "-01-01") instanceof LocalDate first) {
            return new Period(first, first.plusYears(1).minusDays(1));
        }
        if (Values.parse(FieldType.DATE, value + "-01") instanceof LocalDate first) {
            return new Period(first, first.plusMonths(1).minusDays(1));
        }
        return Values.parse(FieldType.DATE, value) instanceof LocalDate day ? new Period(day, day) : null;
    }

    /** Before any negation. */
    Map<String, ?> filter() {
        Map<String, ?> filter = term.filter(operators());
        return operator.testsPartOfText() && !stored.isEmpty()
                ? Map.of("or", List.of(filter, term.filter(Map.of("in", stored))))
                : filter;
    }

    /** GraphQL's operators for this test, before any negation. */
    Map<String, ?> operators() {
        String name = operator.inGraphQl();
        if (!operator.takesValue()) {
            return Map.of(name, operator == Operator.IS_NULL);
        }
        if (operator.testsPartOfText()) {
            return ImmutableMap.of(name, value, "ignore_case", true);
        }
        Period period = period();
        if (period != null && !period.first().equals(period.last())) {
            String first = period.first().toString();
            String last = period.last().toString();
            return operator.isEquality()
                    ? ImmutableMap.of("gte", first, "lte", last)
                    : Map.of(name, operator == Operator.AT_LEAST || operator == Operator.BELOW ? first : last);
        }
        List<Object> values = stored.stream().map(this::typed).toList();
        return values.size() == 1 ? Map.of(name, values.getFirst()) : Map.of("in", values);
    }

    private Object typed(String text) {
        Object parsed = Values.parse(term.type(), text);
        return parsed instanceof BigDecimal || parsed instanceof Boolean ? parsed : text;
    }
}
