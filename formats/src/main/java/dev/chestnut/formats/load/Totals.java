package dev.chestnut.formats.load;

import dev.chestnut.formats.read.CellKind;
import dev.chestnut.formats.read.DataFile;
import dev.chestnut.formats.read.FileRows;
import dev.chestnut.formats.read.RawRow;
import dev.chestnut.formats.read.TotalLabels;
import dev.chestnut.formats.types.Notation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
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
    private final List<Integer> key;
    private final BigDecimal[] sums;

    /** For each column, how many figures other than zero are in its sum. */
    private final long[] terms;

    private final List<Mark> marks = new ArrayList<>();
    private @Nullable RawRow previous;
    private @Nullable Mark doubtful;
    private long rows;

    /** How many rows, and what sums, lie above a place where a group may start. */
    private record Mark(long rows, List<BigDecimal> sums, List<Long> terms) {}

    private Totals(List<Notation> notations, List<Integer> key) {
        this.key = key;
        this.terms = new long[notations.size()];
        this.notations = notations;
        this.sums = new BigDecimal[notations.size()];
        Arrays.fill(sums, BigDecimal.ZERO);
        mark();
    }

    /**
     * The labels of a file's rows that equal the sum of rows above them, by line.
     *
     * @param doubtful those that may as well be data, and are kept
     */
    record Found(Map<Long, String> totals, Map<Long, String> doubtful) {}

    /** What a labelled row's sums show. */
    private enum Evidence {
        NONE,
        /** It is a total only in a file that has others. */
        THIN,
        /** It is a total in a file that has others, or as the last row. */
        FAIR,
        FIRM
    }

    /** There is a notation for each column, and {@code key} lists the columns of the table's key. */
    static Found find(DataFile file, List<Notation> notations, List<Integer> key, Runnable tick) {
        Found first = new Totals(notations, key).read(file, Map.of(), tick);
        // A row that turned out to be data counts towards the totals below it.
        return first.doubtful().isEmpty() ? first : new Totals(notations, key).read(file, first.doubtful(), tick);
    }

    private Found read(DataFile file, Map<Long, String> data, Runnable tick) {
        Map<Long, String> found = new LinkedHashMap<>();
        Map<Long, String> kept = new TreeMap<>(data);
        boolean anyFirm = false;
        Evidence last = Evidence.NONE;
        try (FileRows reader = file.rows()) {
            for (RawRow row; (row = reader.next()) != null; tick.run()) {
                if (row.fault() != null) {
                    continue;
                }
                int label = data.containsKey(row.line()) ? -1 : labelColumn(row);
                Closing closing = label < 0 ? Closing.NONE : closing(row, label);
                if (closing.evidence() == Evidence.NONE || hasOwnKey(row, label)) {
                    if (closing.evidence() != Evidence.NONE) {
                        kept.put(row.line(), Objects.requireNonNull(row.cell(label)));
                    }
                    add(row, label >= 0);
                    // A footnote may follow the last row.
                    last = last != Evidence.NONE && figures(row, -1).isEmpty() ? last : Evidence.NONE;
                } else {
                    found.put(row.line(), Objects.requireNonNull(row.cell(label)));
                    marks.subList(closing.mark() + 1, marks.size()).clear();
                    mark();
                    last = closing.evidence();
                    anyFirm |= last == Evidence.FIRM;
                }
            }
        }
        if (anyFirm || (found.size() == 1 ? last == Evidence.FAIR : !areOneName(found.values()))) {
            return new Found(found, kept);
        }
        kept.putAll(found);
        return new Found(Map.of(), kept);
    }

    /** Totals name different groups or none, whereas "Total cholesterol" comes again for each patient. */
    private static boolean areOneName(Collection<String> labels) {
        List<String> subjects =
                labels.stream().map(TotalLabels::subject).distinct().toList();
        return subjects.size() == 1 && !subjects.getFirst().isEmpty();
    }

    /** A total has no key, or its label for one, or that of its group. */
    private boolean hasOwnKey(RawRow row, int label) {
        RawRow above = previous;
        return above != null
                && !key.contains(label)
                && key.stream().map(row::cell).allMatch(cell -> cell != null && !cell.isEmpty())
                && key.stream().anyMatch(column -> !Objects.equals(row.cell(column), above.cell(column)));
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
            terms[column] += figure == null || figure.signum() == 0 ? 0 : 1;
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

    /** How surely a row is the total of the rows since a mark, which is given by its place. */
    private record Closing(Evidence evidence, int mark) {
        static final Closing NONE = new Closing(Evidence.NONE, 0);
    }

    /** A row's numbers by column, without a row number before its label. */
    private Map<Integer, BigDecimal> figures(RawRow row, int label) {
        Map<Integer, BigDecimal> figures = new HashMap<>();
        for (int column = 0; column < sums.length; column++) {
            BigDecimal figure = figure(row, column);
            if (figure != null && !(column < label && countsOn(column, figure))) {
                figures.put(column, figure);
            }
        }
        return figures;
    }

    private Closing closing(RawRow row, int label) {
        String subject = TotalLabels.subject(Objects.requireNonNull(row.cell(label)));
        // "Total Wine" may be a shop, but "North total" under a row of the North is no name.
        boolean sure = subject.isEmpty() || isInPreviousRow(subject);
        Map<Integer, BigDecimal> figures = figures(row, label);
        for (int at = marks.size() - 1; at >= 0; at--) {
            Mark start = marks.get(at);
            long count = rows - start.rows();
            long equal = 0;
            long telling = 0;
            boolean addsUp = false;
            for (Map.Entry<Integer, BigDecimal> figure : figures.entrySet()) {
                BigDecimal sum = sums[figure.getKey()].subtract(start.sums().get(figure.getKey()));
                if (isSum(figure.getValue(), sum, count)) {
                    equal++;
                    telling += sum.signum() != 0 || (sure && count > 1 && figures.size() == 1) ? 1 : 0;
                    addsUp |= terms[figure.getKey()] - start.terms().get(figure.getKey()) > 1;
                }
            }
            // Beside its sums, a total may have an average, a share or a year.
            if (telling > 0 && (sure || (count > 1 && equal == figures.size()))) {
                return new Closing(sure ? weighSure(row, label, subject, addsUp) : weighName(figures, addsUp), at);
            }
        }
        return Closing.NONE;
    }

    /** Unless it adds up several figures, "Total" only repeats one, as a firm of that name might. */
    private Evidence weighSure(RawRow row, int label, String subject, boolean addsUp) {
        if (addsUp || !subject.isEmpty() || (previous != null && row.filled() < previous.filled())) {
            return Evidence.FIRM;
        }
        boolean isNumbered = figures(row, label).size() < figures(row, -1).size();
        return isNumbered ? Evidence.THIN : Evidence.FAIR;
    }

    /** One small count often equals a sum by chance. */
    private static Evidence weighName(Map<Integer, BigDecimal> figures, boolean addsUp) {
        boolean telling = figures.size() > 1 || figures.values().stream().anyMatch(figure -> figure.precision() > 1);
        return addsUp && telling ? Evidence.FAIR : Evidence.THIN;
    }

    private void mark() {
        marks.add(new Mark(rows, List.of(sums), Arrays.stream(terms).boxed().toList()));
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
