package dev.chestnut.core.query;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** A checked {@code where}. If it has {@code matches} conditions, it must be {@link #resolved} before it is applied. */
public final class Filter implements Predicate<Row> {
    public static final Filter ALL = new Filter(Condition.allOf(List.of()), List.of());

    /** How deep {@code and}, {@code or} and {@code not} may nest. */
    public static final int MAX_DEPTH = 20;

    public static final int MAX_CONDITIONS = 5_000;

    /** The most values in all of a filter's {@code in} and {@code not_in} lists together. */
    public static final int MAX_VALUES = 50_000;

    public static final int MAX_MATCHES = 10;

    /** A text to look for in a field. */
    public record FieldText(Column column, String text) {}

    /**
     * A text that a field must equal, or must not.
     *
     * @param ignoresCase whether case doesn't count, in which case the text is folded
     * @param isEssential whether every row that passes holds it
     */
    public record ComparedText(Column column, String text, boolean ignoresCase, boolean isEssential) {
        public boolean equalsStored(String stored) {
            return text.equals(ignoresCase ? Caseless.fold(stored) : stored);
        }
    }

    private final Condition condition;
    private final List<FieldText> matches;

    Filter(Condition condition, List<FieldText> matches) {
        this.condition = condition;
        this.matches = List.copyOf(matches);
    }

    /**
     * Reads a filter of exact conditions from parsed JSON. Only the empty map passes every row: a null or an empty
     * part anywhere else is refused, since ignoring it would widen a delete.
     */
    public static Filter parse(Table table, Map<String, ?> where) {
        Filter filter = parseWithMatches(table, where);
        if (!filter.matches.isEmpty()) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "\"matches\" is a guess, and only exact conditions are allowed here."
                            + " Search for the value first, then filter on it with \"eq\".");
        }
        return filter;
    }

    /** As {@link #parse}, and allows {@code matches}. */
    public static Filter parseWithMatches(Table table, Map<String, ?> where) {
        return FilterParser.strict().parse(name -> FieldNames.resolve(table, name), where);
    }

    /**
     * As {@link #parseWithMatches}, but it follows relations, and null and empty parts are left out, as a GraphQL query's
     * unset options are.
     */
    public static Filter parseIgnoringNulls(Join join, Map<String, ?> where, Consumer<String> warnings) {
        return FilterParser.ignoringNulls(warnings).parse(join, where);
    }

    @Override
    public boolean test(Row row) {
        return condition.test(row);
    }

    /** Whether there are no conditions. */
    public boolean passesAll() {
        return condition.conjuncts().isEmpty();
    }

    /** The {@code matches} conditions, wherever they stand. */
    public List<FieldText> matches() {
        return matches;
    }

    /** The {@code matches} condition that is the whole filter, if one is. */
    public Optional<FieldText> soleMatches() {
        return condition instanceof Condition.Unresolved(FieldText wanted) ? Optional.of(wanted) : Optional.empty();
    }

    /**
     * This filter, ready to test rows.
     *
     * @param floor the least that a value must score to pass a {@code matches} condition, and a row to pass the filter.
     *     {@link Fit#PASSING} gives the default rule
     */
    public Filter resolved(Function<FieldText, Resemblance> lookup, double floor) {
        if (matches.isEmpty()) {
            return this;
        }
        Map<FieldText, Resemblance> resemblances = new HashMap<>();
        Condition resolved = resolve(
                condition,
                wanted -> new Condition.Matches(
                        new Attribute.Stored(wanted.column()), resemblances.computeIfAbsent(wanted, lookup), floor));
        // Scores multiply, so conditions that each reach the floor may together fall short of it.
        if (matches.size() > 1 && floor > 0 && floor != Fit.PASSING) {
            resolved = Condition.allOf(List.of(resolved, new Condition.Scoring(resolved, floor)));
        }
        return new Filter(resolved, matches);
    }

    private static Condition resolve(Condition condition, Function<FieldText, Condition> resolver) {
        return switch (condition) {
            case Condition.Unresolved(FieldText wanted) -> resolver.apply(wanted);
            case Condition.Not(Condition negated) -> new Condition.Not(resolve(negated, resolver));
            case Condition.And(List<Condition> parts) -> new Condition.And(resolve(parts, resolver));
            case Condition.Or(List<Condition> branches) -> new Condition.Or(resolve(branches, resolver));
            default -> condition;
        };
    }

    /** Exact conditions go first, since they are far cheaper and often settle the matter. */
    private static List<Condition> resolve(List<Condition> conditions, Function<FieldText, Condition> resolver) {
        return conditions.stream()
                .map(condition -> resolve(condition, resolver))
                .sorted(Comparator.comparing(Condition::isFuzzy))
                .toList();
    }

    /** The texts that {@code eq} and {@code in} demand of every row. */
    public List<FieldText> demandedTexts() {
        List<FieldText> texts = new ArrayList<>();
        for (Condition part : condition.conjuncts()) {
            if (part instanceof Condition.In in
                    && in.attribute() instanceof Attribute.Stored(Column column)
                    && column.type() == FieldType.STRING) {
                in.values().forEach(value -> texts.add(new FieldText(column, (String) value)));
            }
        }
        return texts;
    }

    /** The texts of {@code eq}, {@code in} and their opposites, wherever they stand. */
    public List<ComparedText> comparedTexts() {
        List<ComparedText> texts = new ArrayList<>();
        collect(condition, true, texts);
        return texts;
    }

    private static void collect(Condition condition, boolean essential, List<ComparedText> texts) {
        switch (condition) {
            case Condition.And(List<Condition> parts) -> parts.forEach(part -> collect(part, essential, texts));
            case Condition.Or(List<Condition> branches) -> branches.forEach(branch -> collect(branch, false, texts));
            case Condition.Not(Condition negated) -> collect(negated, false, texts);
            case Condition.In in ->
                collect(in.attribute(), in.values(), essential && in.values().size() == 1, texts);
            case Condition.NotIn notIn -> collect(notIn.attribute(), notIn.values(), false, texts);
            default -> {}
        }
    }

    private static void collect(
            Attribute attribute, NavigableSet<Object> values, boolean essential, List<ComparedText> texts) {
        Attribute exact = attribute instanceof Caseless caseless ? caseless.exact() : attribute;
        if (exact instanceof Attribute.Stored(Column column) && column.type() == FieldType.STRING) {
            values.forEach(value ->
                    texts.add(new ComparedText(column, (String) value, attribute instanceof Caseless, essential)));
        }
    }

    /** This filter, for only the rows that hold one of some values. */
    Filter holding(Column column, List<Object> held) {
        NavigableSet<Object> values = new TreeSet<>(Values::compare);
        values.addAll(held);
        return new Filter(
                Condition.allOf(List.of(new Condition.In(new Attribute.Stored(column), values), condition)), matches);
    }

    Condition condition() {
        return condition;
    }
}
