package dev.chestnut.formats.read;

import dev.chestnut.api.Option;
import dev.chestnut.api.ReadOptions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a grid as a header and rows, skipping blank lines and what stands above the header. */
final class GridReader implements FileRows {
    private static final int SAMPLE_LINES = 100;
    private static final String FENCE = "```";

    private final Content content;
    private final Grid grid;
    private final Deque<RawRow> sampled = new ArrayDeque<>();
    private final List<String> headings = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    /** The fewest cells that a row may have: up to the last heading that isn't blank. */
    private int leastCells;

    private int usualCells;
    private long unitsLine = -1;
    private boolean inFence;
    private boolean warnedOfSpareSeparator;
    private boolean warnedOfRepeatedHeader;

    GridReader(Content content, Grid grid, ReadOptions options, List<String> earlierWarnings) {
        warnings.addAll(earlierWarnings);
        this.content = content;
        this.grid = grid;
        try {
            readHeader(options);
        } catch (RuntimeException e) {
            grid.close();
            throw e;
        }
    }

    private void readHeader(ReadOptions options) {
        List<RawRow> lines = sample(Objects.requireNonNullElse(options.skipRows(), 0), options.headerRows());
        if (lines.isEmpty()) {
            return;
        }
        MergedHeader merged = new MergedHeader(lines, grid.merges());
        boolean seeksHeader = options.skipRows() == null && !options.noHeader();
        int place = seeksHeader ? merged.start(Header.find(lines, grid.countsCells())) : 0;
        RawRow first = lines.get(place);
        inFence = lines.subList(0, place).stream().anyMatch(line -> line.start().startsWith(FENCE));
        if (place > (inFence ? 1 : 0)) {
            warnings.add("line " + first.line() + " is taken as the header, and " + ReadMessages.count(place, "line")
                    + " of text above it skipped ("
                    + ReadMessages.quote(lines.getFirst().start())
                    + "). " + Option.SKIP_ROWS.with("N") + " puts the header on line N + 1.");
        }
        int end = options.noHeader()
                ? place
                : options.headerRows() == 1 ? merged.end(place) : Math.min(lines.size(), place + options.headerRows());
        List<RawRow> rows = lines.subList(end, lines.size());
        usualCells = Header.usualCount(rows);
        if (options.noHeader()) {
            headings.addAll(Collections.nCopies(usualCells, ""));
            leastCells = rows.stream()
                    .filter(row -> row.cells().length == usualCells)
                    .mapToInt(RawRow::extent)
                    .max()
                    .orElse(0);
        } else {
            addHeadings(merged.spread(place, end));
            leastCells = lines.subList(place, end).stream()
                    .mapToInt(RawRow::extent)
                    .max()
                    .orElse(0);
            if (seeksHeader && !rows.isEmpty() && Units.isRow(rows.getFirst(), rows.subList(1, rows.size()))) {
                unitsLine = rows.getFirst().line();
                warnings.add("line " + unitsLine + " holds units ("
                        + ReadMessages.quoteSome(rows.getFirst().values().toList())
                        + "), and is left out. " + Option.HEADER_ROWS.with(end - place + 1)
                        + " joins it to the headings, and "
                        + Option.SKIP_ROWS.with(first.line() - 1) + " reads it as data.");
            } else {
                questionHeader(first, rows, end - place);
            }
        }
        sampled.addAll(rows);
    }

    /** A merged heading is copied into each one below it, so the limits are checked before the next copy is made. */
    private void addHeadings(List<RawRow> header) {
        long line = header.getFirst().line();
        long characters = 0;
        for (Iterator<String> joined = Header.join(header).iterator(); joined.hasNext(); ) {
            String heading = joined.next();
            content.checkHeading(heading, line);
            content.checkRowSize(characters += heading.length(), line);
            headings.add(heading);
        }
    }

    private List<RawRow> sample(int skipped, int headerRows) {
        List<RawRow> lines = new ArrayList<>();
        long characters = 0;
        while (lines.size() < SAMPLE_LINES + headerRows && characters < FileLimits.ROW_SIZE) {
            RawRow line = nextFilled();
            if (line == null) {
                break;
            }
            if (line.line() > skipped) {
                lines.add(line);
                characters += line.characters();
            }
        }
        return lines;
    }

    private void questionHeader(RawRow header, List<RawRow> rows, int headerRows) {
        boolean likeData = IntStream.range(0, header.cells().length).anyMatch(column -> {
            String heading = header.cell(column);
            return heading != null && Header.isFigure(heading);
        });
        if (Header.mayBeTitleOfOneColumn(header, rows)) {
            warnings.add("line " + header.line() + " is taken as the header, but may be a title. If it is, use "
                    + Option.SKIP_ROWS.with(header.line()) + ".");
        } else if (likeData) {
            warnings.add("the header on line " + header.line() + " holds figures, so it may be data. If it is, use "
                    + Option.NO_HEADER + ".");
        } else if (!rows.isEmpty() && Header.continuesInto(rows.getFirst(), rows.subList(1, rows.size()))) {
            warnings.add("line " + rows.getFirst().line()
                    + " looks like a units row or more of the header, but is read as data. "
                    + Option.HEADER_ROWS.with(headerRows + 1) + " joins it to the headings.");
        }
    }

    private @Nullable RawRow nextFilled() {
        RawRow line = grid.next();
        while (line != null && line.extent() == 0) {
            line = grid.next();
        }
        return line;
    }

    @Override
    public @Nullable RawRow next() {
        RawRow row = sampled.isEmpty() ? nextFilled() : sampled.poll();
        if (row == null) {
            return null;
        }
        if (inFence && row.filled() == 1 && row.start().equals(FENCE)) {
            inFence = false;
            return fit(row).setAside();
        }
        return row.line() == unitsLine ? fit(row).setAside() : fit(row);
    }

    private RawRow fit(RawRow row) {
        if (!warnedOfRepeatedHeader && repeatsHeader(row)) {
            warnedOfRepeatedHeader = true;
            warnings.add(
                    "line " + row.line()
                            + " repeats the header, but is read as data. If files were joined, load them side by side instead.");
        }
        if (row.cells().length == headings.size()) {
            return row;
        }
        if (grid.countsCells()) {
            return checkCount(row);
        }
        content.checkColumns(row.extent(), row.line());
        while (headings.size() < row.extent()) {
            headings.add("");
        }
        return row;
    }

    private boolean repeatsHeader(RawRow row) {
        for (int column = 0; column < headings.size(); column++) {
            if (!headings.get(column).equals(Objects.requireNonNullElse(row.cell(column), ""))) {
                return false;
            }
        }
        return headings.size() > 1;
    }

    private RawRow checkCount(RawRow row) {
        int count = row.cells().length;
        if (count < leastCells || row.extent() > headings.size()) {
            return row.withFault("it has " + ReadMessages.count(count, "cell") + " where the table has "
                    + headings.size() + (count > headings.size() ? " (is a separator in a cell not quoted?)" : ""));
        }
        if (count > headings.size() && count != usualCells && !warnedOfSpareSeparator) {
            warnedOfSpareSeparator = true;
            warnings.add("line " + row.line()
                    + " has more separators than the header. Check that its cells are in the right columns.");
        }
        return row;
    }

    @Override
    public List<String> headings() {
        return headings;
    }

    @Override
    public List<String> warnings() {
        return Stream.concat(grid.warnings().stream(), warnings.stream()).toList();
    }

    @Override
    public void close() {
        grid.close();
    }
}
