package dev.chestnut.core.query;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Applies an exact condition to the rows of a {@link TableColumns.View}, by their numbers. */
final class ColumnFilter {
    private ColumnFilter() {}

    /** What a condition reads. */
    static Stream<Attribute> attributes(Condition condition) {
        return switch (condition) {
            case Condition.And(List<Condition> parts) -> parts.stream().flatMap(ColumnFilter::attributes);
            case Condition.Or(List<Condition> parts) -> parts.stream().flatMap(ColumnFilter::attributes);
            case Condition.Not(Condition negated) -> attributes(negated);
            case Condition.IsNull(Attribute attribute) -> Stream.of(attribute);
            case Condition.OnValue on -> Stream.of(on.attribute());
            default -> throw notExact(condition);
        };
    }

    /** For one thread. */
    static IntPredicate of(Condition condition, TableColumns.View view) {
        return switch (condition) {
            case Condition.And(List<Condition> parts) -> any(parts, view, false).negate();
            case Condition.Or(List<Condition> parts) -> any(parts, view, true);
            case Condition.Not(Condition negated) -> of(negated, view).negate();
            case Condition.IsNull(Attribute attribute) -> {
                ValueColumn column = view.of(attribute);
                yield row -> column.value(row) == null;
            }
            case Condition.OnValue on -> view.of(on.attribute()).where(on::accepts);
            default -> throw notExact(condition);
        };
    }

    private static IntPredicate any(List<Condition> parts, TableColumns.View view, boolean outcome) {
        IntPredicate[] tests = parts.stream().map(part -> of(part, view)).toArray(IntPredicate[]::new);
        return row -> {
            for (IntPredicate test : tests) {
                if (test.test(row) == outcome) {
                    return true;
                }
            }
            return false;
        };
    }

    private static IllegalArgumentException notExact(Condition condition) {
        return new IllegalArgumentException("Not an exact condition: " + condition.getClass());
    }
}
