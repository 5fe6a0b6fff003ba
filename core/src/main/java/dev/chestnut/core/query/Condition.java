package dev.chestnut.core.query;

import com.google.common.collect.RangeSet;
import dev.chestnut.core.schema.Timestamp;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Row;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A filter, as a tree. This is the one place that decides whether a row passes, and what it scores. */
sealed interface Condition {
    boolean test(Row row);

    /** How well a row that passes fits. */
    default Fit fit(Row row) {
        return Fit.PERFECT;
    }

    /** Whether rows that pass may differ in {@link #fit}. */
    default boolean ranks() {
        return false;
    }

    /** Whether it has a {@link Matches} anywhere, which makes it slow to test. */
    default boolean isFuzzy() {
        return switch (this) {
            case Matches matches -> true;
            case Not(Condition negated) -> negated.isFuzzy();
            case And(List<Condition> parts) -> parts.stream().anyMatch(Condition::isFuzzy);
            case Or(List<Condition> branches) -> branches.stream().anyMatch(Condition::isFuzzy);
            default -> false;
        };
    }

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

        @Override
        public Fit fit(Row row) {
            Fit fit = Fit.PERFECT;
            for (Condition part : conjuncts) {
                fit = fit.and(part.fit(row));
            }
            return fit;
        }

        @Override
        public boolean ranks() {
            return conjuncts.stream().anyMatch(Condition::ranks);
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

        @Override
        public Fit fit(Row row) {
            return branches.stream()
                    .filter(branch -> branch.test(row))
                    .map(branch -> branch.fit(row))
                    .max(Comparator.comparingDouble(Fit::score))
                    .orElseThrow();
        }

        @Override
        public boolean ranks() {
            return branches.stream().anyMatch(Condition::ranks);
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

    /** Passes the timestamps that lie in one of some stretches of time. */
    record During(Attribute attribute, RangeSet<Instant> times) implements OnValue {
        @Override
        public boolean accepts(Object value) {
            return times.contains(((Timestamp) value).instant());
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

    /** A {@code matches} condition as it was parsed. {@link Filter#resolved} makes it a {@link Matches}. */
    record Unresolved(Filter.FieldText wanted) implements Condition {
        @Override
        public boolean test(Row row) {
            // Any answer would select, and perhaps delete, other rows than were meant.
            throw new IllegalStateException("A matches condition must be resolved before it is tested");
        }
    }

    /** Passes the values that score at least the floor. */
    record Matches(Attribute.Stored attribute, Resemblance resemblance, double floor) implements OnValue {
        @Override
        public boolean accepts(Object value) {
            String text = (String) value;
            if (floor == 0) {
                return true;
            }
            if (floor >= Fit.PASSING && !resemblance.passes(text)) {
                return false;
            }
            return floor == Fit.PASSING || resemblance.fit(text).score() >= floor;
        }

        @Override
        public Fit fit(Row row) {
            Fit own = resemblance.ownFit(row);
            return own != null ? own : resemblance.fit((String) Objects.requireNonNull(attribute.value(row)));
        }

        @Override
        public boolean test(Row row) {
            Fit own = resemblance.ownFit(row);
            return OnValue.super.test(row) && (own == null || own.score() >= floor);
        }

        @Override
        public boolean ranks() {
            return true;
        }

        /** All the stored values that pass, or null if only reading the rows can tell. */
        @Nullable
        NavigableSet<Object> values() {
            if (floor <= resemblance.ceiling()) {
                return null;
            }
            NavigableSet<Object> values = new TreeSet<>(Values::compare);
            resemblance.best().stream().filter(this::accepts).forEach(values::add);
            return values;
        }
    }

    /** Whether a row scores enough under a condition that it is known to pass. */
    record Scoring(Condition passed, double floor) implements Condition {
        @Override
        public boolean test(Row row) {
            return passed.fit(row).score() >= floor;
        }
    }
}
