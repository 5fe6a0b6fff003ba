package dev.chestnut.graphql.ask;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Option;
import dev.chestnut.core.spi.LanguageModel.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All that a model is told, which includes no stored value. The rules come first, then the tables and then the
 * question, so that a server can reuse its work on what has not changed.
 */
final class Prompt {
    private static final int MAX_TABLES_LENGTH = 50_000;

    /** OpenAI refuses a JSON schema that lists more than 1,000 values. */
    private static final int MAX_LISTED_NAMES = 900;

    private static final String RULES = """
            You turn a question about tables into a query plan in JSON.
            from: the table whose rows are listed or counted.
            select: the fields to show, or figures: count(*), count_distinct(f), sum(f), avg(f), median(f), min(f), max(f).
            where: every condition in the question, and no other. Copy names as the question writes them. \
            Write dates as 2020, 2020-05 or 2020-05-09. Two = on one field mean either value. A condition on a figure tests groups.
            group_by: the fields to give figures for each value of. A date f has the parts f.year, f.month and f.day.
            order_by and limit: for the most, the least or the first few. A limit of 0 is none.
            left_out: any words of the question that the plan can't express.
            A field f that refers to a table has that table's fields, such as f.name.""";

    private static final String EXAMPLE_TABLES = """
            Tables:
            books: title, genre, pages (integer), price (float), published (date), writer (refers to writers)
            writers: name, country""";

    /** Questions, each followed by its plan. Small models learn more from these than from the rules. */
    private static final List<String> EXAMPLES = List.of(
            "How many books by writers from Peru came out in 2019?",
            example(
                    "'count(*)'",
                    "{'field':'writer.country','op':'=','value':'Peru'},{'field':'published','op':'=','value':'2019'}",
                    "",
                    "",
                    0,
                    ""),
            "What are the four longest thrillers?",
            example(
                    "'title','pages'",
                    "{'field':'genre','op':'=','value':'thriller'}",
                    "",
                    "{'field':'pages','direction':'desc'}",
                    4,
                    ""),
            "Which genres have more than 20 books, and what do they cost on average?",
            example("'genre','avg(price)'", "{'field':'count(*)','op':'>','value':'20'}", "'genre'", "", 0, ""),
            "What is the price of Moby Dick?",
            example("'price'", "{'field':'title','op':'=','value':'Moby Dick'}", "", "", 0, ""),
            "Which two countries have the most books?",
            example(
                    "'writer.country','count(*)'",
                    "",
                    "'writer.country'",
                    "{'field':'count(*)','direction':'desc'}",
                    2,
                    ""),
            "How many genres do the books with a red cover have?",
            example("'count_distinct(genre)'", "", "", "", 0, "with a red cover"));

    private final List<PlanTable> tables;

    Prompt(List<PlanTable> tables) {
        this.tables = tables;
    }

    List<Message> messages(String question) {
        String described = tables.stream().map(Prompt::describe).collect(joining("\n", "Tables:\n", ""));
        if (described.length() > MAX_TABLES_LENGTH) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "These tables have too many fields to describe to a model. Name one with " + Option.SCHEMA + ".");
        }
        List<Message> messages = new ArrayList<>(List.of(new Message("system", RULES)));
        for (int i = 0; i < EXAMPLES.size(); i += 2) {
            messages.add(new Message("user", (i == 0 ? EXAMPLE_TABLES + "\n\n" : "") + "Question: " + EXAMPLES.get(i)));
            messages.add(new Message("assistant", EXAMPLES.get(i + 1)));
        }
        messages.add(new Message("user", described + "\n\nQuestion: " + question));
        return messages;
    }

    static Message repair(String question, List<String> faults) {
        return new Message("user", String.join(" ", faults) + " Write a better plan.\nQuestion: " + question);
    }

    /** A plan for each table, so that a model can't give one table the fields of another. */
    Map<String, ?> jsonSchema() {
        boolean listsNames = tables.stream()
                        .mapToInt(
                                table -> table.terms().size() + fieldsOf(table).size() + 1)
                        .sum()
                <= MAX_LISTED_NAMES;
        Map<String, Object> shared = new LinkedHashMap<>();
        shared.put(
                "op",
                oneOf(Arrays.stream(Operator.values()).map(Operator::inPlans).toList()));
        shared.put("direction", oneOf(List.of("asc", "desc")));
        List<Object> plans = new ArrayList<>();
        if (listsNames) {
            for (PlanTable table : tables) {
                String terms = "terms" + plans.size();
                shared.put(terms, oneOf(table.terms().keySet()));
                plans.add(plan(oneOf(List.of(table.name())), reference(terms), oneOf(fieldsOf(table))));
            }
        } else {
            plans.add(plan(type("string"), type("string"), type("string")));
        }
        Map<String, Object> root = new LinkedHashMap<>(object(Map.of("plan", Map.of("anyOf", plans))));
        root.put("$defs", shared);
        return root;
    }

    private static Map<String, ?> plan(Object table, Object term, Object field) {
        return object(ImmutableMap.of(
                "from", table,
                "select", list(term),
                "where", list(object(ImmutableMap.of("field", term, "op", reference("op"), "value", type("string")))),
                "group_by", list(field),
                "order_by", list(object(ImmutableMap.of("field", term, "direction", reference("direction")))),
                "limit", type("integer"),
                "left_out", type("string")));
    }

    private static List<String> fieldsOf(PlanTable table) {
        return Lists.transform(table.fields(), PlanField::name);
    }

    private static String describe(PlanTable table) {
        String about = table.schema().description();
        return table.name() + (about.isBlank() ? "" : " (" + Words.quoted(about) + ")") + ": "
                + String.join(", ", Lists.transform(table.ownFields(), field -> describe(table, field)));
    }

    private static String describe(PlanTable table, PlanField field) {
        List<String> facts = new ArrayList<>();
        List<PlanField> behind = table.fieldsBehind(field);
        if (!behind.isEmpty()) {
            facts.add("refers to " + behind.getFirst().names().rows());
        } else if (field.type() != FieldType.STRING) {
            facts.add(field.type().id());
        }
        if (!field.field().description().isBlank()) {
            facts.add(Words.quoted(field.field().description()));
        }
        return field.name() + (facts.isEmpty() ? "" : " (" + String.join(", ", facts) + ")");
    }

    private static String example(
            String select, String where, String groupBy, String orderBy, int limit, String leftOut) {
        return "{'plan':{'from':'books','select':[%s],'where':[%s],'group_by':[%s],'order_by':[%s],'limit':%s,'left_out':'%s'}}"
                .formatted(select, where, groupBy, orderBy, limit, leftOut)
                .replace('\'', '"');
    }

    private static Map<String, ?> object(Map<String, ?> properties) {
        return ImmutableMap.of(
                "type",
                "object",
                "properties",
                properties,
                "required",
                properties.keySet(),
                "additionalProperties",
                false);
    }

    private static Map<String, ?> list(Object item) {
        return ImmutableMap.of("type", "array", "items", item, "maxItems", PlanReader.MAX_ITEMS);
    }

    private static Map<String, ?> oneOf(Collection<String> names) {
        return ImmutableMap.of("type", "string", "enum", names);
    }

    private static Map<String, ?> type(String name) {
        return Map.of("type", name);
    }

    private static Map<String, ?> reference(String name) {
        return Map.of("$ref", "#/$defs/" + name);
    }
}
