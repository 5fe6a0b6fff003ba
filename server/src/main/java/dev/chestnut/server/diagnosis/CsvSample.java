package dev.chestnut.server.diagnosis;

import dev.chestnut.server.diagnosis.Sample.Cell;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Splits text as the loader does: the header is the first line, nothing is trimmed, and a quote only opens a cell. */
final class CsvSample {
    private final char delimiter;
    private final List<List<String>> lines = new ArrayList<>();
    private List<String> cutLine = new ArrayList<>();
    private final StringBuilder cutCell = new StringBuilder();
    private boolean inQuotes;
    private boolean strayQuotes;

    private CsvSample(String text, char delimiter) {
        this.delimiter = delimiter;
        boolean closed = false;
        for (char c : text.replace("\r\n", "\n").replace('\r', '\n').toCharArray()) {
            boolean afterQuote = closed;
            closed = inQuotes && c == '"';
            if (closed) {
                inQuotes = false;
            } else if (inQuotes) {
                cutCell.append(c);
            } else if (c == '"' && (afterQuote || cutCell.isEmpty())) {
                inQuotes = true;
                cutCell.append(afterQuote ? "\"" : "");
            } else if (c == delimiter || c == '\n') {
                endCell(c == '\n', afterQuote);
            } else {
                strayQuotes |= afterQuote || (c == '"' && isPadding(cutCell));
                cutCell.append(c);
            }
        }
    }

    private static boolean isPadding(StringBuilder cell) {
        return cell.charAt(cell.length() - 1) == ' ' && cell.chars().allMatch(c -> c == ' ');
    }

    private void endCell(boolean endsLine, boolean quoted) {
        if (endsLine && !quoted && cutLine.isEmpty() && cutCell.isEmpty() && !lines.isEmpty()) {
            return;
        }
        cutLine.add(cutCell.toString());
        cutCell.setLength(0);
        if (endsLine) {
            lines.add(cutLine);
            cutLine = new ArrayList<>();
        }
    }

    /** With no delimiter given, it takes the one under which most lines are as wide as the first, and then the widest. */
    static CsvSample split(String text, @Nullable Character delimiter) {
        if (delimiter != null) {
            return new CsvSample(text, delimiter);
        }
        return Stream.of('\t', ';', '|', ',')
                .map(each -> new CsvSample(text, each))
                .filter(trial -> trial.width() > 1)
                .max(Comparator.comparingLong(CsvSample::agreeing).thenComparingInt(CsvSample::width))
                .orElseGet(() -> new CsvSample(text, ','));
    }

    char delimiter() {
        return delimiter;
    }

    /** Whether the lines split alike, and into several cells, as prose would not. */
    boolean isRegular() {
        return width() > 1 && lines.size() > 1 && agreeing() == lines.size();
    }

    List<String> firstLine() {
        return lines.isEmpty() ? cutLine : lines.getFirst();
    }

    private int width() {
        return lines.isEmpty() ? cutLine.size() + 1 : lines.getFirst().size();
    }

    private long agreeing() {
        return lines.stream().filter(line -> line.size() == width()).count();
    }

    Sample read(boolean hasHeader) {
        if (lines.isEmpty()) {
            throw Sample.endsEarly();
        }
        if (strayQuotes) {
            throw Sample.refusal("a quoted cell has text outside its quotes");
        }
        List<String> columns = hasHeader
                ? lines.getFirst()
                : IntStream.rangeClosed(1, width()).mapToObj(n -> "field_" + n).toList();
        List<Map<String, Cell>> rows = new ArrayList<>();
        lines.stream().skip(hasHeader ? 1 : 0).forEach(line -> rows.add(row(columns, line)));
        if (rows.isEmpty() && !inQuotes && cutLine.size() + 1 == width() && !cutCell.isEmpty()) {
            // A file of one row need not end its line.
            rows.add(row(
                    columns,
                    Stream.concat(cutLine.stream(), Stream.of(cutCell.toString()))
                            .toList()));
        }
        List<String> named =
                columns.stream().filter(column -> !column.isEmpty()).toList();
        Set<String> seen = new HashSet<>();
        for (String column : named) {
            if (!seen.add(column)) {
                throw Sample.refusal("two columns are headed " + Sample.quote(column));
            }
        }
        // The loader takes the first line for a header unless both keys deny it.
        return new Sample(
                Map.of("delimiter", String.valueOf(delimiter), "has_header", hasHeader, "header", hasHeader),
                named,
                rows,
                row(columns, cutLine));
    }

    private static Map<String, Cell> row(List<String> columns, List<String> line) {
        Map<String, Cell> row = new HashMap<>();
        for (int i = 0; i < line.size(); i++) {
            if (i < columns.size() && !columns.get(i).isEmpty()) {
                row.put(columns.get(i), Cell.of(line.get(i)));
            } else if (!line.get(i).isBlank()) {
                throw Sample.refusal("the cell " + Sample.quote(line.get(i)) + " has no heading in the first line");
            }
        }
        return row;
    }
}
