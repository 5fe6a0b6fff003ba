package dev.chestnut.cli.output;

import com.google.common.primitives.Booleans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows in aligned columns. On a terminal, wide columns are cut and the last ones left out until it fits. */
public final class TextTable {
    private static final String GAP = "  ";

    /** A column that would have to be cut to less than this says too little to be worth its place. */
    private static final int NARROWEST_CUT = 18;

    /** One huge cell must not pad every other line to its length. It overhangs its column instead. */
    private static final int WIDEST_PADDING = 120;

    /** The API sends a {@code long} as text. A code with a leading zero is not a number. */
    private static final Pattern WHOLE_NUMBER = Pattern.compile("0|-?[1-9][0-9]*");

    private final List<String> headings;
    private final List<Line> lines = new ArrayList<>();
    private final int[] widths;
    private final boolean[] holdsText;

    private sealed interface Line {}

    private record Cells(List<String> texts) implements Line {}

    private record Remark(int column, String text) implements Line {}

    public TextTable(List<String> headings) {
        this.headings =
                headings.stream().map(Text::harmless).map(String::stripTrailing).toList();
        this.widths = this.headings.stream().mapToInt(Text::width).toArray();
        this.holdsText = new boolean[widths.length];
    }

    /** A table with a column for every key of any row. */
    public static TextTable of(List<? extends Map<String, ? extends @Nullable Object>> rows) {
        List<String> columns = columnsOf(rows);
        TextTable table = new TextTable(columns);
        rows.forEach(row -> table.add(cellsOf(row, columns)));
        return table;
    }

    public static List<String> columnsOf(List<? extends Map<String, ? extends @Nullable Object>> rows) {
        return rows.stream().flatMap(row -> row.keySet().stream()).distinct().toList();
    }

    public static List<@Nullable Object> cellsOf(Map<String, ? extends @Nullable Object> row, List<String> columns) {
        List<@Nullable Object> cells = new ArrayList<>();
        columns.forEach(column -> cells.add(row.get(column)));
        return cells;
    }

    /** Adds a row, with a value for each heading. */
    public void add(List<? extends @Nullable Object> values) {
        List<String> texts = new ArrayList<>();
        for (int column = 0; column < widths.length; column++) {
            Object value = values.get(column);
            String text = Text.harmless(Text.of(value));
            texts.add(text);
            widths[column] = Math.max(widths[column], Math.min(Text.width(text), WIDEST_PADDING));
            holdsText[column] |= !(text.isEmpty()
                    || value instanceof Number
                    || WHOLE_NUMBER.matcher(text).matches());
        }
        lines.add(new Cells(texts));
    }

    /** Adds a line about the row above, which starts under a column and runs on past it. */
    public void remark(int column, String text) {
        lines.add(new Remark(column, Text.harmless(text)));
    }

    public void printTo(Terminal terminal) {
        boolean fitted = terminal.width() > 0;
        int[] shown = fitted ? fit(terminal.width()) : widths;
        terminal.println(join(headings, shown, fitted));
        terminal.println(Arrays.stream(shown).mapToObj("─"::repeat).collect(Collectors.joining(GAP)));
        for (Line line : lines) {
            switch (line) {
                case Cells cells -> terminal.println(join(cells.texts(), shown, fitted));
                case Remark remark -> {
                    int indent = Arrays.stream(shown)
                            .limit(remark.column())
                            .map(width -> width + GAP.length())
                            .sum();
                    terminal.println(" ".repeat(indent) + remark.text());
                }
            }
        }
        if (shown.length < widths.length) {
            List<String> hidden = headings.subList(shown.length, widths.length);
            String notice = "No room for %s. --format json shows everything.";
            String named = notice.formatted(String.join(", ", hidden));
            terminal.println(
                    Text.width(named) <= terminal.width()
                            ? named
                            : notice.formatted(Text.count(hidden.size(), "more column")));
        }
    }

    /** The widths of the columns that fit. Text gives way, the widest first; a number is never cut. */
    private int[] fit(int room) {
        int count = widths.length;
        while (count > 1 && total(capped(count, NARROWEST_CUT)) > room) {
            count--;
        }
        int cap = WIDEST_PADDING;
        while (cap > 1 && total(capped(count, cap)) > room) {
            cap--;
        }
        return capped(count, cap);
    }

    /** The first text is most often what the row is known by, and gets twice the room. */
    private int[] capped(int count, int cap) {
        int firstText = Booleans.indexOf(holdsText, true);
        return IntStream.range(0, count)
                .map(column -> holdsText[column]
                        ? Math.min(widths[column], column == firstText ? 2 * cap : cap)
                        : widths[column])
                .toArray();
    }

    private static int total(int[] widths) {
        return Arrays.stream(widths).sum() + GAP.length() * (widths.length - 1);
    }

    private String join(List<String> texts, int[] shown, boolean cut) {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < shown.length; column++) {
            String text = texts.get(column);
            if (cut && holdsText[column]) {
                text = Text.shorten(text, shown[column]);
            }
            String padding = " ".repeat(Math.max(shown[column] - Text.width(text), 0));
            line.append(holdsText[column] ? text + padding : padding + text).append(GAP);
        }
        return line.toString().stripTrailing();
    }
}
