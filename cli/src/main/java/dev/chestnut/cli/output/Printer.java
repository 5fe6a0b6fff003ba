package dev.chestnut.cli.output;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.FileFormat;
import dev.chestnut.formats.RowWriter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints results in the format that the user chose. */
public record Printer(Terminal terminal, Format format) {
    /** A list of rows. With none, JSON is an empty array, CSV has its headings, and the others print nothing. */
    public void rows(List<String> columns, List<? extends Map<String, ? extends @Nullable Object>> rows) {
        switch (format) {
            case TABLE -> table(columns, rows);
            case JSON -> json(rows);
            case JSONL -> rows.forEach(this::json);
            case CSV -> csv(columns, rows);
        }
    }

    /** What a command did: a sentence for people, or the same facts for programs. */
    public void outcome(String sentence, Entries facts) {
        switch (format) {
            case TABLE -> sentence.lines().forEach(terminal::say);
            case JSON, JSONL -> json(facts.toMap());
            case CSV -> csv(List.copyOf(facts.toMap().keySet()), List.of(facts.toMap()));
        }
    }

    public void json(Object value) {
        terminal.println(format == Format.JSONL ? JsonText.line(value) : JsonText.indented(value));
    }

    private void table(List<String> columns, List<? extends Map<String, ? extends @Nullable Object>> rows) {
        if (!rows.isEmpty()) {
            TextTable table = new TextTable(columns);
            rows.forEach(row -> table.add(TextTable.cellsOf(row, columns)));
            table.printTo(terminal);
        }
    }

    private void csv(List<String> columns, List<? extends Map<String, ? extends @Nullable Object>> rows) {
        if (columns.isEmpty()) {
            return;
        }
        terminal.flush();
        List<Field> fields =
                columns.stream().map(name -> Field.of(name, FieldType.STRING)).toList();
        RowWriter writer = RowWriter.open(FileFormat.CSV, fields, false, terminal.out());
        for (Map<String, ? extends @Nullable Object> row : rows) {
            List<@Nullable Object> cells = TextTable.cellsOf(row, columns);
            cells.replaceAll(cell -> cell == null || cell instanceof Number ? cell : Text.of(cell));
            writer.write(cells);
        }
        writer.finish();
    }
}
