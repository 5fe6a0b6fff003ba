package dev.chestnut.runtime;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random rows and filters, with what the filters mean worked out naively and with none of the engine's code. */
final class QueryModel {
    private static final List<String> TEXTS =
            List.of("", "a", "a\0", "ab", "abc", "a b", "B", "b", "10", "9", "é", "\uFFFD", "\uD83C\uDF30", "ba");
    private static final Comparator<Object> AS_TEXT =
            Comparator.comparing(value -> value.toString().codePoints().toArray(), Arrays::compare);
    private static final Comparator<Object> AS_NUMBER = by(BigDecimal::new);

    /** A field, with the values that a number from 0 to 39 stands for. */
    record Kind(String name, String type, IntFunction<Object> value, Comparator<Object> order) {}

    static final Kind ID = new Kind("id", "integer", n -> n * 7, AS_NUMBER);

    static final List<Kind> KINDS = List.of(
            ID,
            new Kind("text", "string", n -> TEXTS.get(n % TEXTS.size()), AS_TEXT),
            new Kind("small", "integer", n -> n % 5 - 2, AS_NUMBER),
            new Kind("big", "long", n -> Long.toString((n % 2 == 0 ? 1 : -1) * (9007199254740990L + n)), AS_NUMBER),
            new Kind("cost", "float", n -> BigDecimal.valueOf((n - 20) * 5L, n % 3), AS_NUMBER),
            new Kind("flag", "boolean", n -> n % 2 == 0, AS_TEXT),
            new Kind("day", "date", n -> LocalDate.of(1969, 12, 20).plusDays(n).toString(), by(LocalDate::parse)),
            new Kind("clock", "time", n -> LocalTime.of(n % 24, 0, n).toString(), by(LocalTime::parse)),
            new Kind(
                    "seen",
                    "timestamp",
                    n -> "1970-01-01T0" + n % 10 + ":00:00+0" + (1 + n / 10) + ":00",
                    by(text -> OffsetDateTime.parse(text).toInstant())),
            new Kind("ref", "uuid", n -> new UUID(n * 0x0fedcba987654321L, n).toString(), AS_TEXT));

    record Where(Map<String, Object> json, Predicate<Map<String, Object>> passes) {}

    private final Random random;

    QueryModel(long seed) {
        this.random = new Random(seed);
    }

    /** Rows with the ids 0 to count - 1, in that order. */
    List<Map<String, Object>> rows(int count) {
        return IntStream.range(0, count)
                .mapToObj(id -> {
                    Map<String, Object> row = new HashMap<>();
                    KINDS.stream()
                            .filter(kind -> random.nextInt(7) > 0)
                            .forEach(kind -> row.put(kind.name(), value(kind)));
                    row.put(ID.name(), id);
                    return row;
                })
                .toList();
    }

    /** Half of the plain conditions are ones that an index serves, which chance alone would seldom combine. */
    Where where(int depth) {
        return switch (random.nextInt(depth == 0 ? 8 : 16)) {
            case 0, 1, 2, 3 -> condition(pick(KINDS), null);
            case 4 -> lookup(pick(KINDS));
            case 5 -> lookup(ID);
            case 6 -> all(List.of(lookup(KINDS.get(1)), lookup(KINDS.get(2)))); // The composite index.
            case 7 -> any(List.of(lookup(pick(KINDS)), lookup(pick(KINDS))));
            case 8, 9 -> not(where(depth - 1));
            case 10, 11, 12 -> all(several(depth - 1));
            default -> any(several(depth - 1));
        };
    }

    /** A list that most rows pass, less a few others: its index narrows the read, but not by much. */
    Where wide() {
        Kind kind = pick(KINDS.subList(1, KINDS.size()));
        List<Object> values = IntStream.range(0, 40).mapToObj(kind.value()).toList();
        Where listed = new Where(Map.of(kind.name(), Map.of("in", values)), row -> row.containsKey(kind.name()));
        return all(List.of(listed, not(condition(pick(KINDS), "eq"))));
    }

    static Comparator<Map<String, Object>> order(Kind kind, boolean descending) {
        Comparator<Object> values = descending ? kind.order().reversed() : kind.order();
        Comparator<Map<String, Object>> ids = Comparator.comparing(row -> (Integer) row.get(ID.name()));
        return Comparator.<Map<String, Object>, Object>comparing(
                        row -> row.get(kind.name()), Comparator.nullsLast(values))
                .thenComparing(descending ? ids.reversed() : ids);
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private Where lookup(Kind kind) {
        return condition(kind, pick(List.of("eq", "in")));
    }

    private List<Where> several(int depth) {
        return Stream.generate(() -> where(depth)).limit(2 + random.nextInt(2)).toList();
    }

    private static Where not(Where inner) {
        return new Where(Map.of("not", inner.json()), inner.passes().negate());
    }

    private static Where any(List<Where> parts) {
        return new Where(
                Map.of("or", parts.stream().map(Where::json).toList()),
                row -> parts.stream().anyMatch(part -> part.passes().test(row)));
    }

    private static Where all(List<Where> parts) {
        return new Where(
                Map.of("and", parts.stream().map(Where::json).toList()),
                row -> parts.stream().allMatch(part -> part.passes().test(row)));
    }

    private Where condition(Kind kind, String wanted) {
        List<String> operators = new ArrayList<>(List.of("eq", "in", "not", "not_in", "is_null"));
        if (!kind.type().equals("boolean")) {
            operators.addAll(List.of("gt", "gte", "lt", "lte"));
        }
        if (kind.type().equals("string")) {
            operators.addAll(List.of("startsWith", "startsWith", "endsWith", "contains"));
        }
        String operator = wanted == null ? pick(operators) : wanted;
        if (operator.equals("is_null")) {
            boolean absent = random.nextBoolean();
            return new Where(
                    Map.of(kind.name(), Map.of(operator, absent)), row -> row.containsKey(kind.name()) != absent);
        }
        Object one = value(kind);
        List<Object> many = Stream.generate(() -> kind.value().apply(random.nextInt(40)))
                .limit(pick(List.of(0, 1, 2, 5, 60)))
                .toList();
        Predicate<Object> listed =
                value -> many.stream().anyMatch(each -> kind.order().compare(value, each) == 0);
        Predicate<Object> accepts = switch (operator) {
            case "eq" -> value -> kind.order().compare(value, one) == 0;
            case "not" -> value -> kind.order().compare(value, one) != 0;
            case "gt" -> value -> kind.order().compare(value, one) > 0;
            case "gte" -> value -> kind.order().compare(value, one) >= 0;
            case "lt" -> value -> kind.order().compare(value, one) < 0;
            case "lte" -> value -> kind.order().compare(value, one) <= 0;
            case "in" -> listed;
            case "not_in" -> listed.negate();
            case "startsWith" -> value -> value.toString().startsWith(one.toString());
            case "endsWith" -> value -> value.toString().endsWith(one.toString());
            default -> value -> value.toString().contains(one.toString());
        };
        return new Where(
                Map.of(kind.name(), Map.of(operator, operator.endsWith("in") ? many : one)),
                row -> row.containsKey(kind.name()) && accepts.test(row.get(kind.name())));
    }

    private Object value(Kind kind) {
        return kind.value().apply(random.nextInt(40));
    }

    private static <T extends Comparable<? super T>> Comparator<Object> by(Function<String, T> parse) {
        return Comparator.comparing(value -> parse.apply(value.toString()));
    }
}
