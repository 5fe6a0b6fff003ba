package dev.chestnut.cli.report;

import dev.chestnut.api.Field;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.Schema;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.cli.output.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Schemas, with their fields and indexes. */
public final class SchemaReport {
    private SchemaReport() {}

    public static void list(List<Schema> schemas, Printer printer) {
        boolean forPeople = printer.format() == Format.TABLE;
        printer.rows(
                List.of("name", "fields", "key", "indexes", "origin", "description"),
                schemas.stream()
                        .map(schema -> new Entries()
                                .put("name", schema.name())
                                .put("fields", schema.fields().size())
                                .put("key", forPeople ? String.join(",", schema.key()) : schema.key())
                                .put("indexes", schema.indexes().size())
                                .put("origin", schema.inferred() ? "inferred" : "declared")
                                .put("description", schema.description())
                                .toMap())
                        .toList());
    }

    /** A row for each field. Columns that no field fills are left out. */
    public static void fields(Schema schema, Printer printer) {
        List<Map<String, @Nullable Object>> rows =
                schema.fields().stream().map(field -> row(schema, field)).toList();
        List<String> columns = new ArrayList<>(TextTable.columnsOf(rows));
        if (printer.format() == Format.TABLE) {
            columns.removeIf(column -> rows.stream().allMatch(row -> "".equals(row.get(column))));
        }
        printer.rows(columns, rows);
    }

    /** The table of fields, and then what does not belong to one field. */
    public static void describe(Schema schema, Terminal terminal) {
        fields(schema, new Printer(terminal, Format.TABLE));
        if (schema.key().size() > 1) {
            terminal.say("Key: " + String.join(",", schema.key()));
        }
        schema.indexes().stream()
                .filter(index -> index.fields().size() > 1)
                .forEach(
                        index -> terminal.say("Index over several fields: " + index.name() + " (" + kind(index) + ")"));
        schema.synonyms().forEach(group -> terminal.say("Synonyms: " + String.join(" = ", group)));
    }

    static List<Map<String, @Nullable Object>> indexesAsJson(Schema schema) {
        return schema.indexes().stream()
                .map(index -> new Entries()
                        .put("name", index.name())
                        .put("fuzzy", index.fuzzy())
                        .toMap())
                .toList();
    }

    static List<Map<String, @Nullable Object>> fieldsAsJson(Schema schema) {
        return schema.fields().stream()
                .map(field -> new Entries()
                        .put("name", field.name())
                        .put("type", field.type().id())
                        .put("label", field.label())
                        .toMap())
                .toList();
    }

    private static Map<String, @Nullable Object> row(Schema schema, Field field) {
        List<String> roles = new ArrayList<>();
        if (schema.key().contains(field.name())) {
            roles.add("key");
        }
        schema.indexes().stream()
                .filter(index -> index.fields().equals(List.of(field.name())))
                .forEach(index -> roles.add(kind(index)));
        List<String> rules = new ArrayList<>();
        if (field.required()) {
            rules.add("required");
        }
        if (!field.allowed().isEmpty()) {
            rules.add("one of " + String.join(", ", field.allowed()));
        }
        return new Entries()
                .put("field", field.name())
                .put("type", field.type().id())
                .put("index", String.join(", ", roles))
                .put("heading", field.label().equals(field.name()) ? "" : field.label())
                .put("rules", String.join("; ", rules))
                .put("description", field.description())
                .toMap();
    }

    private static String kind(IndexDefinition index) {
        return index.fuzzy() ? "exact and fuzzy" : "exact";
    }
}
