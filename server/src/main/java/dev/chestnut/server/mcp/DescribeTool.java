package dev.chestnut.server.mcp;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Field;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.TableStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** {@code describe_tables}: every table in full if that fits, or else an outline, or one table that is asked for. */
final class DescribeTool {
    private static final int SAMPLED_ROWS = 500;
    /** More fields than this can't fit in one reply, so they are not sampled. */
    private static final int MAX_FIELDS = 400;

    private static final int EXAMPLES_IN_OVERVIEW = 3;
    private static final int EXAMPLES_IN_DETAIL = 8;
    private static final int EXAMPLE_LENGTH = 60;
    private static final int DESCRIPTION_LENGTH = 500;
    private static final int MAX_ALLOWED_VALUES = 50;

    private final Chestnut chestnut;
    private final Tables tables;
    private final GraphQlNames names;

    DescribeTool(Chestnut chestnut, Tables tables) {
        this.chestnut = chestnut;
        this.tables = tables;
        this.names = new GraphQlNames(chestnut, tables);
    }

    Reply run(ToolArguments arguments) {
        Optional<NamedTable> table = arguments.name("table").map(names::table);
        int items = table.map(one -> one.schema().fields().size())
                .orElse(tables.all().size());
        int offset = arguments.count("offset", 0, 0, items - 1);
        if (table.isPresent()) {
            return detail(table.get(), offset);
        }
        return (offset == 0 ? overview() : Optional.<Reply>empty()).orElseGet(() -> outline(offset));
    }

    private Optional<Reply> overview() {
        if (tables.all().stream().mapToInt(names::fieldCount).sum() > MAX_FIELDS) {
            return Optional.empty();
        }
        List<Map<String, Object>> described = tables.all().stream()
                .map(names::table)
                .map(table -> table(table, fields(table, table.schema().fields(), EXAMPLES_IN_OVERVIEW)))
                .toList();
        return Reply.whole(reply(described, ""));
    }

    private Reply outline(int offset) {
        List<Map<String, Object>> outlines =
                tables.all().stream().skip(offset).map(this::outlineOf).toList();
        return Reply.fitting(
                outlines.size(),
                count -> reply(
                        outlines.subList(0, count),
                        "Give \"table\" to see a table's fields."
                                + more("tables", offset + count, tables.all().size())),
                "Give \"table\".");
    }

    private Map<String, Object> outlineOf(TableStatus table) {
        return new Entries()
                .put("name", names.name(table))
                .put("rows", table.rows())
                .put("field_count", names.fieldCount(table))
                .map();
    }

    private Reply detail(NamedTable table, int offset) {
        List<Field> all = table.schema().fields();
        List<Map<String, Object>> fields =
                fields(table, all.subList(offset, Math.min(all.size(), offset + MAX_FIELDS)), EXAMPLES_IN_DETAIL);
        return Reply.fitting(
                fields.size(),
                count -> reply(
                        List.of(table(table, fields.subList(0, count))),
                        more("fields", offset + count, all.size()).strip()),
                "Ask the user about this table.");
    }

    private static String more(String things, int shown, int total) {
        return shown < total
                ? " Cut after %s of %s %s. Give \"offset\": %s for the next.".formatted(shown, total, things, shown)
                : "";
    }

    private Map<String, Object> reply(List<Map<String, Object>> described, String note) {
        return new Entries()
                .put("collection", tables.scope().collection())
                .put("tables", described)
                .unlessEmpty("other_collections", tables.otherCollections())
                .unlessEmpty("notes", note.isEmpty() ? List.of() : List.of(note))
                .map();
    }

    private static Map<String, Object> table(NamedTable table, List<Map<String, Object>> fields) {
        boolean usual = table.aggregate().equals(table.name() + "_aggregate");
        return new Entries()
                .put("name", table.name())
                .unlessEmpty("aggregate", usual ? "" : table.aggregate())
                .unlessEmpty("description", Reply.shortened(table.schema().description(), DESCRIPTION_LENGTH))
                .put("rows", table.rows())
                .unlessEmpty(
                        "key", table.schema().key().stream().map(table::field).toList())
                .put("searchable", table.searchable())
                .put("fields", fields)
                .map();
    }

    private List<Map<String, Object>> fields(NamedTable table, List<Field> fields, int examples) {
        String selection =
                fields.stream().map(field -> table.field(field.name())).collect(joining(" "));
        QueryRequest query =
                QueryRequest.of("{ %s(limit: %s) { %s } }".formatted(table.name(), SAMPLED_ROWS, selection));
        List<?> sample = Parsed.list(
                QueryTool.dataOf(chestnut.query(tables.scope(), query)).get(table.name()));
        return fields.stream()
                .map(field -> field(field, table.field(field.name()), sample, examples))
                .toList();
    }

    private static Map<String, Object> field(Field field, String name, List<?> sample, int examples) {
        Entries entries = new Entries()
                .put("name", name)
                .put("type", field.type().id())
                .unlessEmpty("label", letters(field.label()).equals(letters(name)) ? "" : field.label())
                .unlessEmpty("description", Reply.shortened(field.description(), DESCRIPTION_LENGTH));
        boolean listAllowed = !field.allowed().isEmpty() && field.allowed().size() <= MAX_ALLOWED_VALUES;
        return listAllowed
                ? entries.put("allowed", field.allowed()).map()
                : entries.put("examples", commonest(sample, name, examples)).map();
    }

    private static List<Object> commonest(List<?> rows, String field, int limit) {
        Map<Object, Long> counts = rows.stream()
                .<Object>map(row -> Parsed.object(row).get(field))
                .filter(Objects::nonNull)
                .collect(groupingBy(identity(), LinkedHashMap::new, counting()));
        return counts.entrySet().stream()
                .sorted(Map.Entry.<Object, Long>comparingByValue().reversed())
                .limit(limit)
                .map(Map.Entry::getKey)
                .map(value -> value instanceof String text ? Reply.shortened(text, EXAMPLE_LENGTH) : value)
                .toList();
    }

    /** A heading that differs from its field's name only in case and punctuation tells nothing more. */
    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\\s_.-]", "");
    }
}
