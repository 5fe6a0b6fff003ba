package dev.chestnut.graphql.ask;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.FormatMethod;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.Suggestions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads a model's reply as a plan. It trusts nothing, since a server may ignore the JSON schema. */
final class PlanReader {
    static final int MAX_ITEMS = 8;

    private static final int MAX_VALUE_LENGTH = 500;
    private static final Set<String> KEYS =
            Set.of("from", "select", "where", "group_by", "order_by", "limit", "left_out");

    /** Why a plan can't be used, in a sentence that is for the model and then for the person. */
    static final class Unfit extends Exception {
        private static final long serialVersionUID = 1L;

        @FormatMethod
        Unfit(String format, Object... parts) {
            super(format.formatted(parts));
        }
    }

    private final PlanTable table;

    private PlanReader(PlanTable table) {
        this.table = table;
    }

    /** The plan's JSON, without the reasoning or the code fence that some models put around it. */
    static Optional<JsonNode> find(String reply) {
        int start = reply.indexOf('{', Math.max(0, reply.lastIndexOf("</think>")));
        int end = reply.lastIndexOf('}');
        if (start < 0 || end < start) {
            return Optional.empty();
        }
        try {
            JsonNode json = Json.MAPPER.readTree(reply.substring(start, end + 1));
            return Optional.of(json.has("plan") ? json.path("plan") : json).filter(plan -> plan.has("from"));
        } catch (JsonProcessingException notJson) {
            return Optional.empty();
        }
    }

    static Plan read(JsonNode json, List<PlanTable> tables) throws Unfit {
        for (String key : Lists.newArrayList(json.fieldNames())) {
            if (!KEYS.contains(key)) {
                throw new Unfit("A plan has no part %s.", Words.quoted(key));
            }
        }
        String from = json.path("from").asText();
        PlanTable table = tables.stream()
                .filter(each -> each.name().equals(from))
                .findFirst()
                .orElseThrow(() -> new Unfit(
                        "There is no table %s. %s",
                        Words.quoted(from), Suggestions.offer(from, Lists.transform(tables, PlanTable::name))));
        return new PlanReader(table).plan(json);
    }

    private Plan plan(JsonNode json) throws Unfit {
        List<Condition> where = new ArrayList<>();
        for (JsonNode each : items(json, "where")) {
            where.add(condition(each));
        }
        List<Plan.Sort> orderBy = new ArrayList<>();
        for (JsonNode each : items(json, "order_by")) {
            String direction = each.path("direction").asText();
            if (!direction.equals("asc") && !direction.equals("desc")) {
                throw new Unfit("A direction is asc or desc.");
            }
            orderBy.add(new Plan.Sort(term(each.path("field")), direction.equals("desc")));
        }
        JsonNode limit = json.path("limit");
        if (json.hasNonNull("limit") && !(limit.isInt() && limit.asInt() >= 0)) {
            throw new Unfit("The limit must be a whole number, or 0 for none.");
        }
        Plan plan = new Plan(
                table,
                terms(json, "select"),
                where.stream().distinct().toList(),
                terms(json, "group_by"),
                orderBy,
                limit.asInt(),
                json.path("left_out").asText("").strip());
        if (plan.aggregates()) {
            checkGroups(plan);
        } else if (orderBy.stream().anyMatch(sort -> sort.term().field().datePart() != null)) {
            throw new Unfit("Rows are sorted by a whole date, and not by a part of it.");
        }
        return plan;
    }

    private static void checkGroups(Plan plan) throws Unfit {
        if (plan.groupBy().stream().anyMatch(Term::isFigure)) {
            throw new Unfit("group_by takes fields, not figures.");
        }
        if (plan.groupBy().isEmpty()
                && plan.where().stream().anyMatch(each -> each.term().isFigure())) {
            throw new Unfit("A condition on a figure needs group_by.");
        }
        List<Term> shown = new ArrayList<>(plan.select());
        plan.orderBy().forEach(sort -> shown.add(sort.term()));
        for (Term term : shown) {
            if (!term.isFigure() && !plan.groupBy().contains(term)) {
                throw new Unfit("%s is used beside a figure or a group, but is not in group_by.", term.name());
            }
        }
    }

    private Condition condition(JsonNode json) throws Unfit {
        Term term = term(json.path("field"));
        String name = json.path("op").asText();
        Operator operator = Arrays.stream(Operator.values())
                .filter(each -> each.inPlans().equals(name))
                .findFirst()
                .orElseThrow(() -> new Unfit("There is no operator %s.", Words.quoted(name)));
        if (!operator.takesValue()) {
            return new Condition(term, operator, "");
        }
        String value = CharMatcher.anyOf(" \"“”").trimFrom(json.path("value").asText(""));
        if (value.isBlank() || value.length() > MAX_VALUE_LENGTH) {
            throw new Unfit(
                    "The condition on %s needs one value, of 1 to %s characters.", term.name(), MAX_VALUE_LENGTH);
        }
        boolean isString = term.type() == FieldType.STRING;
        if (operator.testsPartOfText()
                ? !isString
                : operator.isRange() && (isString || term.type() == FieldType.BOOLEAN)) {
            throw new Unfit(
                    "%s is of type %s, so %s can't test it.",
                    term.name(), term.type().id(), name);
        }
        Condition condition = new Condition(term, operator, value);
        boolean fits = condition.isText()
                ? isString || !table.fieldsBehind(term.field()).isEmpty()
                : condition.parsed() != null || condition.period() != null;
        if (!fits) {
            throw new Unfit(
                    "%s is of type %s, which %s is not.",
                    term.name(), term.type().id(), Words.quoted(value));
        }
        return condition;
    }

    private List<Term> terms(JsonNode json, String key) throws Unfit {
        List<Term> terms = new ArrayList<>();
        for (JsonNode name : items(json, key)) {
            terms.add(term(name));
        }
        return terms.stream().distinct().toList();
    }

    private Term term(JsonNode given) throws Unfit {
        String name = given.asText();
        Term term = table.terms().get(name);
        if (term == null) {
            String offer = Suggestions.nearest(name, table.terms().keySet())
                    .map(nearest -> " The nearest is " + nearest + ".")
                    .orElse("");
            throw new Unfit("%s has no field or figure %s.%s", table.name(), Words.quoted(name), offer);
        }
        return term;
    }

    private static JsonNode items(JsonNode json, String key) throws Unfit {
        JsonNode items = json.path(key);
        if (json.hasNonNull(key) && !(items.isArray() && items.size() <= MAX_ITEMS)) {
            throw new Unfit("%s must be a list of at most %s.", key, MAX_ITEMS);
        }
        return items;
    }
}
