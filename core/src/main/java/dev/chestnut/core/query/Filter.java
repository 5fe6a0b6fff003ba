package dev.chestnut.core.query;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A checked {@code where}: exact conditions, which {@link #test} applies, and beside them any {@code matches}
 * conditions, which only a {@link FuzzyLookup} can apply.
 */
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

    /** As {@link #parse}, and allows {@code matches} outside {@code or} and {@code not}. */
    public static Filter parseWithMatches(Table table, Map<String, ?> where) {
        return FilterParser.strict(table).parse(where);
    }

    /** As {@link #parseWithMatches}, but null and empty parts are left out, as a GraphQL query's unset options are. */
    public static Filter parseIgnoringNulls(Table table, Map<String, ?> where, Consumer<String> warnings) {
        return FilterParser.ignoringNulls(table, warnings).parse(where);
    }

    /** Whether a row passes the exact conditions. */
    @Override
    public boolean test(Row row) {
        return condition.test(row);
    }

    /** Whether there are no exact conditions. */
    public boolean passesAll() {
        return condition.conjuncts().isEmpty();
    }

    /** The {@code matches} conditions. A row has to fit them all. */
    public List<FieldText> matches() {
        return matches;
    }

    public Filter withoutMatches() {
        return new Filter(condition, List.of());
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

    Condition condition() {
        return condition;
    }
}
