package dev.chestnut.formats.read;

import dev.chestnut.core.schema.Values;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells a table's header from the titles, export details and comments above it. */
final class Header {
    private static final Pattern FIGURE =
            Pattern.compile("(?!(?:19|20)\\d\\d$)[-+$€£]?\\d[\\d.,:/ -]*+(?:[eE][-+]?\\d++)?%?");
    private static final Pattern UNIT = Pattern.compile("[(\\[].*[)\\]]|[^\\d\\s]{1,8}[23]?");

    private Header() {}

    /** The place of the header among a file's first lines that aren't blank. */
    static int find(List<RawRow> lines, boolean countsCells) {
        int usualCount = usualCount(lines);
        int widest = lines.stream()
                .filter(line -> !countsCells || line.cells().length <= usualCount + 1)
                .mapToInt(RawRow::filled)
                .max()
                .orElse(0);
        int afterComments = afterComments(lines, usualCount);
        for (int place = afterComments; place < lines.size(); place++) {
            RawRow line = lines.get(place);
            boolean slight = 2 * line.filled() <= widest || (line.filled() <= 2 && line.filled() < widest);
            if (slight || (place > afterComments && isComment(line, usualCount) && place < lines.size() - 1)) {
                continue;
            }
            if (place == afterComments) {
                return afterDetails(lines, place);
            }
            // The lines above may as well be a header with blanks, and sparse rows.
            List<RawRow> above = lines.subList(afterComments, place);
            boolean apart = isApart(lines, place) && above.size() < lines.size() - place + 2;
            boolean tooShort = countsCells && above.getFirst().cells().length == 1;
            boolean likelyTitle = !hasFigures(line) && (apart || !isHeaderWithBlanks(above.getFirst(), line));
            return likelyTitle || tooShort ? place : afterComments;
        }
        return afterComments;
    }

    /** A comment may hold just as many separators as a row. Then the comment or the header below it gives it away. */
    private static int afterComments(List<RawRow> lines, int usualCount) {
        int after = 0;
        for (int place = 0; place < lines.size() - 1 && isMarked(lines.get(place)); place++) {
            boolean aboveHeader = lines.get(place).start().startsWith("# ")
                    && lines.get(place + 1).filled() == usualCount
                    && continuesInto(lines.get(place + 1), lines.subList(place + 2, lines.size()));
            if (aboveHeader || isComment(lines.get(place), usualCount)) {
                after = place + 1;
            }
        }
        return after;
    }

    /** In a table of two columns, only their colons and a blank line set "Exported:,today" apart from the rows. */
    private static int afterDetails(List<RawRow> lines, int start) {
        int place = start;
        while (place < lines.size() - 1
                && lines.get(place).filled() == 2
                && lines.get(place).start().endsWith(":")) {
            place++;
        }
        return place > start && isApart(lines, place) && !hasFigures(lines.get(place)) ? place : start;
    }

    /** In a table of one column, a title over a blank line is just like a header over a missing value. */
    static boolean mayBeTitleOfOneColumn(RawRow header, List<RawRow> rows) {
        return header.extent() == 1
                && rows.size() > 1
                && rows.getFirst().line() > header.line() + 1
                && rows.get(1).line() == rows.getFirst().line() + 1
                && !hasFigures(rows.getFirst());
    }

    private static boolean isApart(List<RawRow> lines, int place) {
        return lines.get(place).line() > lines.get(place - 1).line() + 1;
    }

    private static boolean isHeaderWithBlanks(RawRow line, RawRow below) {
        return line.filled() == below.filled() - 1 && (line.filled() > 1 || line.extent() == below.extent());
    }

    /** A heading may start with "#" too, as "#" and "# of rooms" do. */
    private static boolean isComment(RawRow line, int usualCount) {
        if (!isMarked(line)) {
            return false;
        }
        if (usualCount == 1 && line.start().startsWith("#")) {
            // One column may well be of hashtags or colours.
            return line.start().contains(" ");
        }
        return line.filled() == 1 ? line.start().length() > 1 : line.cells().length != usualCount;
    }

    private static boolean isMarked(RawRow line) {
        return Stream.of("#", "//", "```").anyMatch(line.start()::startsWith);
    }

    /** The number of cells that most lines have; of equally usual ones, the greatest. */
    static int usualCount(List<RawRow> lines) {
        return lines.stream()
                .collect(Collectors.groupingBy(line -> line.cells().length, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    /** Whether a line holds numbers or dates. Years don't count, since they are common as headings. */
    static boolean hasFigures(RawRow line) {
        return line.values().anyMatch(Header::isFigure);
    }

    static boolean isFigure(String cell) {
        return FIGURE.matcher(cell).matches();
    }

    /** Whether the first row has words, such as units, in every column where the rows below have figures. */
    static boolean continuesInto(RawRow first, List<RawRow> below) {
        if (below.size() < 2 || hasFigures(first)) {
            return false;
        }
        return IntStream.range(0, first.cells().length).anyMatch(column -> {
            String cell = first.cell(column);
            List<String> others = below.stream()
                    .map(row -> row.isBlankText(column) ? null : row.cell(column))
                    .filter(Objects::nonNull)
                    .toList();
            return cell != null
                    && !first.isBlankText(column)
                    && (UNIT.matcher(cell).matches() || cell.chars().noneMatch(Character::isDigit))
                    && others.size() >= 2
                    && others.stream().allMatch(Header::isFigure);
        });
    }

    /** One heading for each column, from all the rows of the header. Each is made only when it is asked for. */
    static Stream<String> join(List<RawRow> header) {
        int width = header.stream().mapToInt(line -> line.cells().length).max().orElse(0);
        return IntStream.range(0, width)
                .mapToObj(column -> header.stream()
                        .map(line -> line.cell(column))
                        .filter(Objects::nonNull)
                        .map(Padding::strip)
                        .collect(Collectors.joining(" ")))
                .map(Values::nfc);
    }
}
