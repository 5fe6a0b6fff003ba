package dev.chestnut.server.mcp;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Field;
import dev.chestnut.api.QueryRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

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
    private static final int MAX_RELATIONS = 50;

    private final Chestnut chestnut;
    private final Tables tables;
    private final List<NamedTable> named;

    DescribeTool(Chestnut chestnut, Tables tables) {
        this.chestnut = chestnut;
        this.tables = tables;
        this.named = tables.named();
    }

    Reply run(ToolArguments arguments) {
        Optional<NamedTable> table = arguments.name("table").map(name -> tables.find(name, named));
        int items = table.map(one -> one.schema().fields().size()).orElse(named.size());
        int offset = arguments.count("offset", 0, 0, items - 1);
        if (table.isPresent()) {
            return detail(table.get(), offset);
        }
        return (offset == 0 ? overview() : Optional.<Reply>empty()).orElseGet(() -> outline(offset));
    }

    private Optional<Reply> overview() {
        if (named.stream().mapToInt(table -> table.schema().fields().size()).sum() > MAX_FIELDS) {
            return Optional.empty();
        }
        List<Map<String, Object>> described = named.stream()
                .map(table -> table(table, fields(table, table.schema().fields(), EXAMPLES_IN_OVERVIEW)))
                .toList();
        return Reply.whole(reply(described, ""));
    }

    private Reply outline(int offset) {
        List<Map<String, Object>> outlines =
                named.stream().skip(offset).map(this::outlineOf).toList();
        return Reply.fitting(
                outlines.size(),
                count -> reply(
                        outlines.subList(0, count),
                        "Give \"table\" to see a table's fields." + more("tables", offset + count, named.size())),
                "Give \"table\".");
    }

    private Map<String, Object> outlineOf(NamedTable table) {
        return new Entries()
                .put("name", table.name())
                .put("rows", table.rows())
                .put("field_count", table.schema().fields().size())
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

    private Map<String, Object> table(NamedTable table, List<Map<String, Object>> fields) {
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
                .unlessEmpty("relations", relations(table))
                .map();
    }

    /** Each name that leads from a row to others, and where. */
    private List<String> relations(NamedTable table) {
        List<String> forward = new ArrayList<>();
        List<String> backward = new ArrayList<>();
        for (NamedTable other : named) {
            table.references().stream()
                    .filter(reference ->
                            reference.schema().equals(other.schema().name()))
                    .forEach(reference -> forward.add("%s: the row of %s whose key is %s"
                            .formatted(reference.forward(), other.name(), table.field(reference.field()))));
            other.references().stream()
                    .filter(reference ->
                            reference.schema().equals(table.schema().name()))
                    .forEach(reference ->
                            backward.add("%s: a list of %s".formatted(reference.backward(), other.name())));
        }
        return Stream.concat(forward.stream(), backward.stream())
                .limit(MAX_RELATIONS)
                .toList();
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
