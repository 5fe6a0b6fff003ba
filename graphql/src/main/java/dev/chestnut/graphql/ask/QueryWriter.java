package dev.chestnut.graphql.ask;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.QueryResult;
import dev.chestnut.core.schema.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes a plan as GraphQL that can be run as it stands. Every value goes in as an escaped literal. */
final class QueryWriter {
    enum Direction {
        ASC,
        DESC
    }

    private QueryWriter() {}

    static String write(Plan plan, int limit) {
        List<Condition> conditions = new ArrayList<>(plan.where());
        if (plan.limit() > 0 && !plan.orderBy().isEmpty()) {
            // The rows that have no director are not the director with the most films.
            plan.groupBy().stream()
                    .filter(term -> !term.field().field().required())
                    .filter(term ->
                            plan.where().stream().noneMatch(each -> each.term().equals(term)))
                    .forEach(term -> conditions.add(new Condition(term, Operator.IS_NOT_NULL, "")));
        }
        Map<String, Object> arguments = new LinkedHashMap<>();
        arguments.put(
                "where",
                filter(conditions.stream()
                        .filter(each -> !each.term().isFigure())
                        .toList()));
        arguments.put("group_by", Lists.transform(plan.groupBy(), Term::path));
        arguments.put(
                "having",
                filter(conditions.stream()
                        .filter(each -> each.term().isFigure())
                        .toList()));
        if (!plan.aggregates() || !plan.groupBy().isEmpty()) {
            List<Plan.Sort> order = plan.orderBy();
            if (!order.isEmpty()) {
                arguments.put("order_by", order.getFirst().term().path());
                arguments.put("direction", direction(order.getFirst()));
                arguments.put(
                        "then_by",
                        Lists.transform(
                                order.subList(1, order.size()),
                                sort -> ImmutableMap.of("field", sort.term().path(), "direction", direction(sort))));
            }
            arguments.put("limit", limit);
        }
        arguments.values().removeIf(value -> value.equals(Map.of()) || value.equals(List.of()));
        return plan.aggregates()
                ? query(plan.table().names().aggregate(), arguments, figures(plan))
                : query(plan.table().names().rows(), arguments, fields(plan));
    }

    /** The data of a query that was written here. Its first error is thrown, with the query. */
    static Map<String, Object> dataOf(QueryResult result, String query) {
        Map<String, Object> data = result.data();
        if (data != null) {
            return data;
        }
        Map<String, Object> error = result.errors().getFirst();
        Object id = error.get("extensions") instanceof Map<?, ?> extensions ? extensions.get("code") : null;
        throw new ChestnutException(
                Arrays.stream(ErrorCode.values())
                        .filter(code -> code.id().equals(id))
                        .findFirst()
                        .orElse(ErrorCode.INTERNAL),
                error.get("message") + " The query was: " + query);
    }

    static String query(String root, Map<String, ?> arguments, String selection) {
        return "{ " + root + (arguments.isEmpty() ? "" : "(" + entries(arguments) + ")") + " { " + selection + " } }";
    }

    private static Map<String, ?> filter(List<Condition> conditions) {
        List<Map<String, ?>> all = new ArrayList<>();
        Map<Term, List<Map<String, ?>>> equalities = new LinkedHashMap<>();
        for (Condition condition : conditions) {
            Map<String, ?> filter = condition.filter();
            if (condition.operator() == Operator.IS) {
                equalities
                        .computeIfAbsent(condition.term(), term -> new ArrayList<>())
                        .add(filter);
            } else {
                // The outer "not" passes rows with no value too, so a count and its opposite add up to the whole.
                all.add(condition.operator().isNegated() ? Map.of("not", filter) : filter);
            }
        }
        all.addAll(
                0,
                equalities.values().stream()
                        .<Map<String, ?>>map(any -> any.size() == 1 ? any.getFirst() : Map.of("or", any))
                        .toList());
        Map<String, Object> merged = new LinkedHashMap<>();
        all.forEach(merged::putAll);
        return merged.size() == all.size() ? merged : Map.of("and", all);
    }

    private static String fields(Plan plan) {
        List<PlanField> fields = new ArrayList<>(
                plan.select().isEmpty() ? plan.table().ownFields() : Lists.transform(plan.select(), Term::field));
        plan.orderBy().forEach(sort -> fields.add(sort.term().field()));
        Map<String, Set<String>> selection = new LinkedHashMap<>();
        for (PlanField field : fields) {
            String relation = field.relation();
            Set<String> inner = selection.computeIfAbsent(
                    relation == null ? field.inRows() : relation, name -> new LinkedHashSet<>());
            if (relation != null) {
                inner.add(field.inRows());
            }
        }
        return selection(selection);
    }

    private static String figures(Plan plan) {
        Map<String, Set<String>> selection = new LinkedHashMap<>();
        for (Term term : plan.figures()) {
            Set<String> inner = selection.computeIfAbsent(String.valueOf(term.figure()), name -> new LinkedHashSet<>());
            if (term.of() != null) {
                inner.add(term.field().inRows());
            }
        }
        return (plan.groupBy().isEmpty() ? "" : "key ") + selection(selection);
    }

    private static String selection(Map<String, Set<String>> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey()
                        + (field.getValue().isEmpty() ? "" : " { " + String.join(" ", field.getValue()) + " }"))
                .collect(joining(" "));
    }

    private static Direction direction(Plan.Sort sort) {
        return sort.descending() ? Direction.DESC : Direction.ASC;
    }

    private static String entries(Map<?, ?> map) {
        return map.entrySet().stream()
                .map(entry -> entry.getKey() + ": " + literal(entry.getValue()))
                .collect(joining(", "));
    }

    /** GraphQL reads JSON's strings, numbers and booleans as JSON does. */
    private static String literal(Object value) {
        return switch (value) {
            case Map<?, ?> map -> "{" + entries(map) + "}";
            case List<?> list -> list.stream().map(QueryWriter::literal).collect(joining(", ", "[", "]"));
            case Direction direction -> direction.name();
            default -> Json.write(value);
        };
    }
}
