package dev.chestnut.core.query;

import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;

/** The exact part of a filter, as a tree. This is the one place that decides whether a row passes. */
sealed interface Condition {
    boolean test(Row row);

    /** Conditions that all hold wherever this one does. None of them is an {@link And}. */
    default List<Condition> conjuncts() {
        return List.of(this);
    }

    static Condition allOf(List<Condition> conditions) {
        List<Condition> parts = new ArrayList<>();
        conditions.forEach(condition -> parts.addAll(condition.conjuncts()));
        return parts.size() == 1 ? parts.getFirst() : new And(parts);
    }

    record And(List<Condition> conjuncts) implements Condition {
        @Override
        public boolean test(Row row) {
            for (Condition part : conjuncts) {
                if (!part.test(row)) {
                    return false;
                }
            }
            return true;
        }
    }

    record Or(List<Condition> branches) implements Condition {
        @Override
        public boolean test(Row row) {
            for (Condition branch : branches) {
                if (branch.test(row)) {
                    return true;
                }
            }
            return false;
        }
    }

    /** Exactly the rows that its condition drops, so those that lack the field too. */
    record Not(Condition negated) implements Condition {
        @Override
        public boolean test(Row row) {
            return !negated.test(row);
        }
    }

    record IsNull(Attribute attribute) implements Condition {
        @Override
        public boolean test(Row row) {
            return attribute.value(row) == null;
        }
    }

    /** A condition on one attribute, which a row with no value never passes. */
    sealed interface OnValue extends Condition {
        Attribute attribute();

        boolean accepts(Object value);

        @Override
        default boolean test(Row row) {
            Object value = attribute().value(row);
            return value != null && accepts(value);
        }
    }

    record In(Attribute attribute, NavigableSet<Object> values) implements OnValue {
        @Override
        public boolean accepts(Object value) {
            return values.contains(value);
        }
    }

    record NotIn(Attribute attribute, NavigableSet<Object> values) implements OnValue {
        @Override
        public boolean accepts(Object value) {
            return !values.contains(value);
        }
    }

    record Above(Attribute attribute, Object bound, boolean inclusive) implements OnValue {
        @Override
        public boolean accepts(Object value) {
            int order = Values.compare(value, bound);
            return order > 0 || (inclusive && order == 0);
        }
    }

    record Below(Attribute attribute, Object bound, boolean inclusive) implements OnValue {
        @Override
        public boolean accepts(Object value) {
            int order = Values.compare(value, bound);
            return order < 0 || (inclusive && order == 0);
        }
    }

    record StartsWith(Attribute attribute, String text) implements OnValue {
        @Override
        public boolean accepts(Object value) {
            return ((String) value).startsWith(text);
        }
    }

    record EndsWith(Attribute attribute, String text) implements OnValue {
        @Override
        public boolean accepts(Object value) {
            return ((String) value).endsWith(text);
        }
    }

    record Contains(Attribute attribute, String text) implements OnValue {
        @Override
        public boolean accepts(Object value) {
            return ((String) value).contains(text);
        }
    }
}
