package dev.chestnut.cli.report;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.QueryResult;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.cli.output.Text;
import dev.chestnut.cli.output.TextTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The answer to a GraphQL query: its data, and on the error stream its errors and warnings. */
public record QueryReport(QueryResult result, boolean explain) {
    private static final String INTROSPECTION_PREFIX = "__";

    public void print(Printer printer) {
        Terminal terminal = printer.terminal();
        Map<String, Object> data = result.data();
        if (printer.format() == Format.JSON) {
            printer.json(json());
        } else if (data != null && printer.format() == Format.TABLE) {
            tables(data, terminal);
        } else if (data != null) {
            rows(data, printer);
        }
        if (explain && printer.format() != Format.JSON) {
            plans(printer.format() == Format.TABLE ? terminal::say : terminal::note);
        }
        warnings().forEach(warning -> terminal.warn(Text.of(warning)));
        result.errors().forEach(error -> terminal.error(describe(error)));
    }

    /** The extensions are left out unless they were asked for, or say that the data is not all that it seems. */
    private Map<String, @Nullable Object> json() {
        Entries json = new Entries().put("data", result.data());
        if (!result.errors().isEmpty()) {
            json.put("errors", result.errors());
        }
        if (explain || !warnings().isEmpty()) {
            json.put("extensions", result.extensions());
        }
        return json.toMap();
    }

    private static void tables(Map<String, Object> data, Terminal terminal) {
        if (data.keySet().stream().anyMatch(name -> name.startsWith(INTROSPECTION_PREFIX))) {
            // A description of types is a tree, which no table shows well.
            new Printer(terminal, Format.JSON).json(Map.of("data", data));
            return;
        }
        String gap = "";
        for (Map.Entry<String, Object> field : data.entrySet()) {
            if (data.size() > 1) {
                terminal.println(gap + Text.harmless(field.getKey()));
                gap = "\n";
            }
            List<Map<String, @Nullable Object>> rows = rowsOf(field);
            if (!rows.isEmpty()) {
                TextTable.of(rows).printTo(terminal);
            }
            terminal.println("(" + Text.count(rows.size(), "row") + ")");
        }
    }

    private static void rows(Map<String, Object> data, Printer printer) {
        if (data.size() > 1) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "CSV and JSON Lines hold one list of rows, and this query asks for " + data.size()
                            + ". Use --format json, or a query for each.");
        }
        for (Map.Entry<String, Object> field : data.entrySet()) {
            if (printer.format() == Format.JSONL) {
                itemsOf(field.getValue()).forEach(printer::json);
            } else {
                List<Map<String, @Nullable Object>> rows = rowsOf(field);
                printer.rows(TextTable.columnsOf(rows), rows);
            }
        }
    }

    private static List<?> itemsOf(@Nullable Object value) {
        return switch (value) {
            case null -> List.of();
            case List<?> items -> items;
            default -> List.of(value);
        };
    }

    private static List<Map<String, @Nullable Object>> rowsOf(Map.Entry<String, Object> field) {
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        for (Object item : itemsOf(field.getValue())) {
            Entries row = new Entries();
            flatten(item instanceof Map<?, ?> cells ? cells : Map.of(field.getKey(), item), "", row);
            rows.add(new LinkedHashMap<>(row.toMap()));
        }
        // A related row that is null leaves its fields' columns empty, and needs none of its own.
        List<String> columns = TextTable.columnsOf(rows);
        for (String column : columns) {
            if (columns.stream().anyMatch(other -> other.startsWith(column + "."))) {
                rows.forEach(row -> row.remove(column));
            }
        }
        return rows;
    }

    /** An aggregate's {@code sum { length }} becomes the column {@code sum.length}. */
    private static void flatten(Map<?, ?> cells, String prefix, Entries row) {
        cells.forEach((name, value) -> {
            if (value instanceof Map<?, ?> nested) {
                flatten(nested, prefix + name + ".", row);
            } else {
                row.put(prefix + name, value);
            }
        });
    }

    private void plans(Consumer<String> lines) {
        if (result.extensions().get("fields") instanceof Map<?, ?> fields) {
            fields.forEach((name, trace) -> {
                if (trace instanceof Map<?, ?> facts) {
                    lines.accept("Plan for " + name + ": " + describePlan(facts));
                }
            });
        }
    }

    private static String describePlan(Map<?, ?> facts) {
        String indexes = itemsOf(facts.get("indexes")).stream().map(Text::of).collect(Collectors.joining(" and "));
        return Text.of(facts.get("plan")).replace('_', ' ')
                + (indexes.isEmpty() ? "" : " on " + indexes)
                + (Boolean.TRUE.equals(facts.get("sorted")) ? ", then a sort" : "")
                + (facts.get("rows_read") instanceof Number read
                        ? "; " + Text.count(read.longValue(), "row") + " read"
                        : "")
                + (facts.get("returned") instanceof Number returned
                        ? ", " + Text.number(returned.longValue()) + " returned"
                        : "")
                + (facts.get("next_cursor") instanceof String cursor ? "; more follow after: \"" + cursor + "\"" : ".");
    }

    private List<?> warnings() {
        return itemsOf(result.extensions().get("warnings"));
    }

    private static String describe(Map<String, Object> error) {
        String message = Text.of(error.get("message"));
        List<?> locations = itemsOf(error.get("locations"));
        if (!locations.isEmpty() && locations.getFirst() instanceof Map<?, ?> place && !message.contains(" line ")) {
            return message + " (line " + place.get("line") + ", column " + place.get("column") + ")";
        }
        return message;
    }
}
