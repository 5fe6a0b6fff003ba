package dev.chestnut.formats.load;

import dev.chestnut.formats.read.CellKind;
import dev.chestnut.formats.read.DataFile;
import dev.chestnut.formats.read.RawRow;
import dev.chestnut.formats.read.RowReader;
import dev.chestnut.formats.read.TotalLabels;
import dev.chestnut.formats.types.Notation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the rows that are labelled as totals and hold the sums of rows above them. */
final class Totals {
    /** A total goes back to the table's start, or to the end of one of so many earlier groups. */
    private static final int MOST_MARKS = 256;

    /** Binary arithmetic is out by less than this share of a sum. */
    private static final BigDecimal NOISE = new BigDecimal("1e-12");

    /** However many rounded figures there are, their sum may be out by only this share. */
    private static final BigDecimal MOST_ROUNDING = new BigDecimal("1e-4");

    private static final int LABEL_CELLS = 4;

    private final List<Notation> notations;
    private final BigDecimal[] sums;
    private final List<Mark> marks = new ArrayList<>();
    private @Nullable RawRow previous;
    private @Nullable Mark doubtful;
    private long rows;

    /** How many rows, and what sums, lie above a place where a group may start. */
    private record Mark(long rows, List<BigDecimal> sums) {}

    private Totals(List<Notation> notations) {
        this.notations = notations;
        this.sums = new BigDecimal[notations.size()];
        Arrays.fill(sums, BigDecimal.ZERO);
        marks.add(new Mark(0, List.of(sums)));
    }

    /** The labels of a file's total rows, by line. There is a notation for each column. */
    static Map<Long, String> find(DataFile file, List<Notation> notations, Runnable tick) {
        Totals totals = new Totals(notations);
        Map<Long, String> found = new LinkedHashMap<>();
        try (RowReader reader = file.rows()) {
            for (RawRow row; (row = reader.next()) != null; tick.run()) {
                int label = row.fault() == null ? labelColumn(row) : -1;
                if (label >= 0 && totals.closesGroup(row, label)) {
                    found.put(row.line(), Objects.requireNonNull(row.cell(label)));
                } else if (row.fault() == null) {
                    totals.add(row, label >= 0);
                }
            }
        }
        return found;
    }

    /** Where a row has a total's label among its first values, or -1. A label that an export marked as text is data. */
    static int labelColumn(RawRow row) {
        for (int column = 0, seen = 0; column < row.cells().length && seen < LABEL_CELLS; column++) {
            String cell = row.cell(column);
            if (cell != null && row.kind(column) == CellKind.TEXT && TotalLabels.matches(cell)) {
                return column;
            }
            seen += cell == null ? 0 : 1;
        }
        return -1;
    }

    private void add(RawRow row, boolean isLabelled) {
        for (int column = 0; column < sums.length; column++) {
            BigDecimal figure = figure(row, column);
            sums[column] = figure == null ? sums[column] : sums[column].add(figure);
        }
        rows++;
        previous = row;
        // It may be a total that is wrong, and the next group's is still worth finding.
        if (isLabelled) {
            // Only the latest is kept, since every labelled row is tried against every mark.
            marks.remove(doubtful);
            mark();
            doubtful = marks.getLast();
        }
    }

    private boolean closesGroup(RawRow row, int label) {
        String subject = TotalLabels.subject(Objects.requireNonNull(row.cell(label)));
        // "Total Wine" may be a shop, but "North total" under a row of the North is no name.
        boolean sure = subject.isEmpty() || isInPreviousRow(subject);
        Map<Integer, BigDecimal> figures = new HashMap<>();
        for (int column = 0; column < sums.length; column++) {
            BigDecimal figure = figure(row, column);
            if (figure != null && !(column < label && countsOn(column, figure))) {
                figures.put(column, figure);
            }
        }
        for (int at = marks.size() - 1; at >= 0; at--) {
            Mark start = marks.get(at);
            long count = rows - start.rows();
            long equal = 0;
            long telling = 0;
            for (Map.Entry<Integer, BigDecimal> figure : figures.entrySet()) {
                BigDecimal sum = sums[figure.getKey()].subtract(start.sums().get(figure.getKey()));
                if (isSum(figure.getValue(), sum, count)) {
                    equal++;
                    telling += sum.signum() != 0 || (sure && count > 1 && figures.size() == 1) ? 1 : 0;
                }
            }
            // Beside its sums, a total may have an average, a share or a year.
            if (telling > 0 && (sure || (count > 1 && equal == figures.size()))) {
                marks.subList(at + 1, marks.size()).clear();
                mark();
                return true;
            }
        }
        return false;
    }

    private void mark() {
        marks.add(new Mark(rows, List.of(sums)));
        if (marks.size() > MOST_MARKS) {
            marks.remove(1);
        }
    }

    private boolean isInPreviousRow(String subject) {
        RawRow row = previous;
        return row != null
                && IntStream.range(0, row.cells().length)
                        .mapToObj(row::cell)
                        .anyMatch(cell -> cell != null
                                && !TotalLabels.matches(cell)
                                && TotalLabels.subject(cell).equals(subject));
    }

    /** A row number of 3 is the sum of those above it, and means nothing by that. */
    private boolean countsOn(int column, BigDecimal figure) {
        BigDecimal before = previous == null ? null : figure(previous, column);
        return before != null && before.add(BigDecimal.ONE).compareTo(figure) == 0;
    }

    /** A total with decimals may be rounded, and so may each of the figures that it sums. */
    private static boolean isSum(BigDecimal total, BigDecimal sum, long count) {
        BigDecimal half = total.scale() > 0 ? total.ulp().multiply(new BigDecimal("0.5")) : BigDecimal.ZERO;
        BigDecimal rounding =
                half.multiply(BigDecimal.valueOf(count)).min(total.abs().multiply(MOST_ROUNDING));
        return total.subtract(sum)
                        .abs()
                        .compareTo(half.max(rounding).max(total.abs().multiply(NOISE)))
                <= 0;
    }

    private @Nullable BigDecimal figure(RawRow row, int column) {
        String cell = row.cell(column);
        return cell == null ? null : notations.get(column).figure(cell, row.kind(column));
    }
}
