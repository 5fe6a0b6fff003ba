package dev.chestnut.core.query;

import com.google.common.collect.Lists;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads one filter. A method that returns no condition found only parts that are to be left out. */
final class FilterParser {

    private final boolean strict;
    private final Consumer<String> warnings;
    private final List<Filter.FieldText> matches = new ArrayList<>();
    private int conditions;
    private int listedValues;

    private FilterParser(boolean strict, Consumer<String> warnings) {
        this.strict = strict;
        this.warnings = warnings;
    }

    static FilterParser strict() {
        return new FilterParser(true, warning -> {});
    }

    static FilterParser ignoringNulls(Consumer<String> warnings) {
        return new FilterParser(false, warnings);
    }

    Filter parse(Namespace names, Map<String, ?> where) {
        return new Filter(Condition.allOf(filter(names, where, 0)), matches);
    }

    /** The conditions of one map. */
    private List<Condition> filter(Namespace names, Map<?, ?> where, int depth) {
        if (depth > Filter.MAX_DEPTH) {
            throw tooLarge("nests \"and\", \"or\" and \"not\" more than %,d deep", Filter.MAX_DEPTH);
        }
        List<Condition> parts = new ArrayList<>();
        where.forEach((key, given) -> {
            String name = String.valueOf(key);
            if (FieldNames.isConnective(name)) {
                parts.addAll(connective(names, name, given, depth + 1));
                return;
            }
            Namespace nested = names.nested(name);
            if (nested == null) {
                parts.addAll(field(names.attribute(name), given));
            } else if (given instanceof Map<?, ?> inner) {
                parts.addAll(filter(nested, inner, depth + 1));
            } else {
                warnings.accept(
                        "The condition on \"%s\" is null, and was ignored. To select rows with no value, use is_null on one of its fields."
                                .formatted(name));
            }
        });
        return parts;
    }

    private List<Condition> connective(Namespace names, String name, @Nullable Object given, int depth) {
        if (isEmpty(given) || (strict && given instanceof Collection<?> list && list.isEmpty())) {
            return leaveOut("\"%s\" holds no condition. Give it one, or leave it out.".formatted(name));
        }
        if (name.equals("not") && !(given instanceof Map)) {
            throw invalid("\"not\" takes one filter, as in {\"not\": {\"field\": {\"eq\": ...}}}.");
        }
        Collection<?> items = asList(given);
        List<Condition> branches = new ArrayList<>();
        for (Object item : items) {
            if (isEmpty(item)) {
                leaveOut("\"%s\" holds an empty filter. Give it a condition, or leave it out.".formatted(name));
            } else if (item instanceof Map<?, ?> map) {
                List<Condition> parts = filter(names, map, depth);
                if (!parts.isEmpty()) {
                    branches.add(Condition.allOf(parts));
                }
            } else {
                throw invalid("\"%s\" takes a list of filters, not %s.".formatted(name, Quoted.of(item)));
            }
        }
        if (name.equals("and") || (branches.isEmpty() && !items.isEmpty())) {
            return branches;
        }
        if (name.equals("not")) {
            return List.of(new Condition.Not(branches.getFirst()));
        }
        return branches.size() == 1 ? branches : List.of(new Condition.Or(branches));
    }

    private List<Condition> field(Attribute attribute, @Nullable Object given) {
        if (given == null && !strict) {
            warnings.accept(
                    "The condition on \"%s\" is null, and was ignored. To select rows with no value, use is_null."
                            .formatted(attribute.label()));
        }
        if (given == null || isEmpty(given)) {
            return leaveOut("\"%s\" has no condition. To select rows with no value, use {\"is_null\": true}."
                    .formatted(attribute.label()));
        }
        if (!(given instanceof Map<?, ?> operators)) {
            String example = given instanceof Collection ? "\"in\": [...]" : "\"eq\": " + Quoted.of(given);
            throw invalid("\"%s\" needs an operator, as in {\"%1$s\": {%s}}.".formatted(attribute.label(), example));
        }
        List<Condition> parts = new ArrayList<>();
        Attribute compared = ignoresCase(attribute, operators) ? new Caseless(attribute) : attribute;
        operators.forEach((key, operand) -> {
            if (isCaseOption(attribute, key)) {
                return;
            }
            Operator operator = operator(attribute, String.valueOf(key));
            if (++conditions > Filter.MAX_CONDITIONS) {
                throw tooLarge("has more than %,d conditions", Filter.MAX_CONDITIONS);
            }
            if (operand == null) {
                nullOperand(attribute, operator);
            } else {
                parts.add(condition(operator == Operator.MATCHES ? attribute : compared, operator, operand));
            }
        });
        return parts;
    }

    private boolean ignoresCase(Attribute attribute, Map<?, ?> operators) {
        if (!isCaseOption(attribute, Operator.IGNORE_CASE) || !operators.containsKey(Operator.IGNORE_CASE)) {
            return false;
        }
        if (operators.size() == 1) {
            leaveOut("\"ignore_case\" on \"%s\" needs an operator beside it, such as \"eq\"."
                    .formatted(attribute.label()));
        }
        Object given = operators.get(Operator.IGNORE_CASE);
        if (given == null) {
            leaveOut("\"ignore_case\" takes true or false, not null.");
        } else if (!(given instanceof Boolean)) {
            throw invalid("\"ignore_case\" takes true or false, not %s.".formatted(Quoted.of(given)));
        }
        return given instanceof Boolean flag && flag;
    }

    private static boolean isCaseOption(Attribute attribute, Object key) {
        return attribute.type() == FieldType.STRING && key.equals(Operator.IGNORE_CASE);
    }

    private static Operator operator(Attribute attribute, String id) {
        for (Operator operator : Operator.values()) {
            if (operator.id().equals(id) && operator.fits(attribute.type())) {
                return operator;
            }
        }
        List<String> known = new ArrayList<>(Lists.transform(Operator.forType(attribute.type()), Operator::id));
        if (attribute.type() == FieldType.STRING) {
            known.add(Operator.IGNORE_CASE);
        }
        throw invalid("The %s field \"%s\" has no operator %s. %s"
                .formatted(attribute.type().id(), attribute.label(), Quoted.of(id), Operator.offer(id, known)));
    }

    private Condition condition(Attribute attribute, Operator operator, Object operand) {
        return switch (operator) {
            case EQ -> oneOf(attribute, List.of(operand));
            case NOT -> noneOf(attribute, List.of(operand));
            case IN -> oneOf(attribute, list(attribute, operand));
            case NOT_IN -> noneOf(attribute, list(attribute, operand));
            case GTE -> new Condition.Above(attribute, bound(attribute, operand), true);
            case LT -> new Condition.Below(attribute, bound(attribute, operand), false);
            case GT ->
                WholeDays.isDay(attribute, operand)
                        ? new Condition.Above(attribute, WholeDays.end(attribute, operand), true)
                        : new Condition.Above(attribute, bound(attribute, operand), false);
            case LTE ->
                WholeDays.isDay(attribute, operand)
                        ? new Condition.Below(attribute, WholeDays.end(attribute, operand), false)
                        : new Condition.Below(attribute, bound(attribute, operand), true);
            case CONTAINS -> new Condition.Contains(attribute, fragment(attribute, operand));
            case STARTS_WITH -> new Condition.StartsWith(attribute, fragment(attribute, operand));
            case ENDS_WITH -> new Condition.EndsWith(attribute, fragment(attribute, operand));
            case IS_NULL -> {
                if (!(operand instanceof Boolean absent)) {
                    throw invalid("\"is_null\" takes true or false, not %s.".formatted(Quoted.of(operand)));
                }
                yield absent ? new Condition.IsNull(attribute) : new Condition.NotIn(attribute, noValues());
            }
            case MATCHES -> matches(attribute, operand);
        };
    }

    private static Object bound(Attribute attribute, Object operand) {
        // Ids don't sort as their text does, so paging by the last id seen would skip rows.
        if (attribute == Attribute.BuiltIn.ID) {
            throw invalid("\"_id\" can't be compared by size. Compare the key's own field, or page with \"after\".");
        }
        return Operands.value(attribute, operand);
    }

    private Condition matches(Attribute attribute, Object operand) {
        if (!(attribute instanceof Attribute.Stored(Column column))) {
            throw invalid("\"matches\" doesn't work on \"%s\". Use \"eq\".".formatted(attribute.label()));
        }
        String text = Operands.text(attribute, operand);
        if (text.isBlank()) {
            throw invalid("\"matches\" on \"%s\" needs some text to look for.".formatted(attribute.label()));
        }
        if (matches.size() == Filter.MAX_MATCHES) {
            throw tooLarge("has more than %,d \"matches\" conditions", Filter.MAX_MATCHES);
        }
        matches.add(new Filter.FieldText(column, text));
        return new Condition.Unresolved(matches.getLast());
    }

    private Collection<?> list(Attribute attribute, Object operand) {
        Collection<?> items = asList(operand);
        listedValues += items.size();
        if (listedValues > Filter.MAX_VALUES) {
            throw tooLarge("lists more than %,d values", Filter.MAX_VALUES);
        }
        if (items.stream().anyMatch(Objects::isNull)) {
            throw invalid("The list for \"%s\" holds a null. To select rows with no value, use {\"is_null\": true}."
                    .formatted(attribute.label()));
        }
        return items;
    }

    private static Condition oneOf(Attribute attribute, Collection<?> items) {
        return holdsDay(attribute, items)
                ? new Condition.During(attribute, WholeDays.covered(attribute, items))
                : new Condition.In(attribute, values(attribute, items));
    }

    private static Condition noneOf(Attribute attribute, Collection<?> items) {
        return holdsDay(attribute, items)
                ? new Condition.During(
                        attribute, WholeDays.covered(attribute, items).complement())
                : new Condition.NotIn(attribute, values(attribute, items));
    }

    private static boolean holdsDay(Attribute attribute, Collection<?> items) {
        return items.stream().anyMatch(item -> WholeDays.isDay(attribute, item));
    }

    private static NavigableSet<Object> values(Attribute attribute, Collection<?> items) {
        NavigableSet<Object> values = noValues();
        items.forEach(item -> values.add(Operands.value(attribute, item)));
        return values;
    }

    private static NavigableSet<Object> noValues() {
        return new TreeSet<>(Values::compare);
    }

    private static String fragment(Attribute attribute, Object operand) {
        String text = Operands.text(attribute, operand);
        return attribute.type() == FieldType.UUID ? text.toLowerCase(Locale.ROOT) : text;
    }

    private void nullOperand(Attribute attribute, Operator operator) {
        String problem = "\"%s\" on \"%s\" is null%s. To select rows with no value, use is_null."
                .formatted(operator.id(), attribute.label(), strict ? "" : ", and was ignored");
        leaveOut(problem);
        warnings.accept(problem);
    }

    private List<Condition> leaveOut(String problem) {
        if (strict) {
            throw invalid(problem);
        }
        return List.of();
    }

    private static boolean isEmpty(@Nullable Object given) {
        return given == null || (given instanceof Map<?, ?> map && map.isEmpty());
    }

    /** As in GraphQL, one item may stand for a list of it. */
    private static Collection<?> asList(@Nullable Object given) {
        return given instanceof Collection<?> list ? list : Collections.singletonList(given);
    }

    private static ChestnutException invalid(String message) {
        return new ChestnutException(ErrorCode.INVALID_REQUEST, message);
    }

    private static ChestnutException tooLarge(String how, int limit) {
        return new ChestnutException(
                ErrorCode.LIMIT_EXCEEDED,
                "The filter " + String.format(Locale.ROOT, how, limit) + ". Split it into smaller ones.");
    }
}
