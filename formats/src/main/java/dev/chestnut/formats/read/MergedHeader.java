package dev.chestnut.formats.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A header in which merged cells group the headings below them, as "Sales" does over "2023" and "2024". */
final class MergedHeader {
    private final List<RawRow> lines;
    private final Map<Long, List<Merge>> mergesByLine = new HashMap<>();

    /** Over a sheet's first lines that aren't blank, of which there is at least one. */
    MergedHeader(List<RawRow> lines, List<Merge> merges) {
        this.lines = lines;
        for (Merge merge : merges) {
            if (merge.firstLine() > lines.getLast().line()) {
                break;
            }
            List<Merge> ofLine = mergesByLine.computeIfAbsent((long) merge.firstLine(), line -> new ArrayList<>());
            // Only a faulty file has merges that overlap, and each would cost a walk over all its columns.
            if (ofLine.isEmpty() || ofLine.getLast().lastColumn() < merge.firstColumn()) {
                ofLine.add(merge);
            }
        }
    }

    /** The place of the header's first line, given a place in the header or in a merged title above it. */
    int start(int place) {
        int start = place;
        while (start + 1 < lines.size() && isTitle(start) && continuesBelow(start)) {
            start++;
        }
        while (start > 0 && !isTitle(start - 1) && continuesBelow(start - 1)) {
            start--;
        }
        return start;
    }

    /** The place after the last line of the header that starts at this place. */
    int end(int start) {
        int last = start;
        while (last + 1 < lines.size() && (continuesBelow(last) || reachesBelow(start, last))) {
            last++;
        }
        return last + 1;
    }

    /** The header's lines, with each group's heading over all the columns that have a heading below it. */
    List<RawRow> spread(int start, int end) {
        List<RawRow> header = lines.subList(start, end);
        int width = header.stream().mapToInt(line -> line.cells().length).max().orElse(0);
        List<RawRow> spread = new ArrayList<>();
        for (RawRow line : header) {
            @Nullable String[] cells = new String[width];
            // What a cell only inherits from above is in the heading already.
            Arrays.setAll(cells, column -> isWritten(line, column) ? line.cell(column) : null);
            for (Merge merge : mergesFrom(line)) {
                columns(merge, width)
                        .filter(column -> header.stream()
                                .anyMatch(below -> below.line() > line.line() && isWritten(below, column)))
                        .forEach(column -> cells[column] = line.cell(merge.firstColumn()));
            }
            spread.add(new RawRow(line.line(), cells, null, null));
        }
        return spread;
    }

    /** A title is merged across the table from its first column, and a group leaves some column to itself. */
    private boolean isTitle(int place) {
        RawRow line = lines.get(place);
        RawRow below = lines.get(place + 1);
        return line.filled() == 1
                && mergesFrom(line).stream().anyMatch(Merge::isWide)
                && IntStream.range(0, line.extent() - 1).noneMatch(column -> isWritten(below, column));
    }

    /** Whether a heading of this line is merged down into the next, or stands over several headings there. */
    private boolean continuesBelow(int place) {
        RawRow line = lines.get(place);
        RawRow below = lines.get(place + 1);
        List<Merge> groups = mergesFrom(line).stream()
                .filter(merge -> merge.isWide() && isWritten(line, merge.firstColumn()))
                .filter(merge -> merge.lastLine() + 1L == below.line())
                .filter(merge -> columns(merge, below.cells().length)
                                .filter(column -> isWritten(below, column))
                                .count()
                        > 1)
                .toList();
        if (groups.isEmpty() || Header.hasFigures(below)) {
            return reachesBelow(place, place);
        }
        // A value under a heading that is no group's shows that the line below is data.
        return IntStream.range(0, below.cells().length)
                .filter(column -> isWritten(below, column) && isWritten(line, column))
                .allMatch(column -> groups.stream().anyMatch(group -> group.firstColumn() == column));
    }

    private boolean reachesBelow(int from, int place) {
        RawRow line = lines.get(from);
        return mergesFrom(line).stream()
                .anyMatch(merge -> isWritten(line, merge.firstColumn())
                        && merge.lastLine() >= lines.get(place + 1).line());
    }

    private List<Merge> mergesFrom(RawRow line) {
        return mergesByLine.getOrDefault(line.line(), List.of());
    }

    private static IntStream columns(Merge merge, int width) {
        return IntStream.range(merge.firstColumn(), Math.min(merge.lastColumn() + 1, width));
    }

    private static boolean isWritten(RawRow line, int column) {
        return column < line.cells().length && line.cells()[column] != null;
    }
}
