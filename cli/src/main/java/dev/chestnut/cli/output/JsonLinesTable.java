package dev.chestnut.cli.output;

import dev.chestnut.core.schema.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Draws the JSON Lines written to it as a table, a page at a time, so that any number of rows fits in memory. */
public final class JsonLinesTable extends OutputStream {
    /** The key of a remark, which is drawn whole on a line under its row. No heading has outer spaces on both sides. */
    public static final String REMARK = " remark ";

    private static final int PAGE_ROWS = 1000;

    private final Terminal terminal;
    private final Function<Map<String, @Nullable Object>, List<Map<String, @Nullable Object>>> rowsOfLine;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final List<Map<String, @Nullable Object>> page = new ArrayList<>();

    public JsonLinesTable(
            Terminal terminal,
            Function<Map<String, @Nullable Object>, List<Map<String, @Nullable Object>>> rowsOfLine) {
        this.terminal = terminal;
        this.rowsOfLine = rowsOfLine;
    }

    @Override
    public void write(int value) throws IOException {
        if (value != '\n') {
            line.write(value);
            return;
        }
        Map<String, @Nullable Object> parsed =
                Json.MAPPER.readerForMapOf(Object.class).readValue(line.toByteArray());
        page.addAll(rowsOfLine.apply(parsed));
        line.reset();
        if (page.size() >= PAGE_ROWS) {
            printPage();
            terminal.println("");
        }
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int i = offset; i < offset + length; i++) {
            write(bytes[i]);
        }
    }

    /** Prints the rows that are still held. */
    public void printPage() {
        if (!page.isEmpty()) {
            List<String> columns = TextTable.columnsOf(page).stream()
                    .filter(column -> !column.equals(REMARK))
                    .toList();
            TextTable table = new TextTable(columns);
            for (Map<String, @Nullable Object> row : page) {
                table.add(TextTable.cellsOf(row, columns));
                if (row.get(REMARK) instanceof String remark) {
                    table.remark(0, "  " + remark);
                }
            }
            table.printTo(terminal);
            terminal.flush();
            page.clear();
        }
    }
}
