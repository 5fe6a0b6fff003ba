package dev.chestnut.formats.read;

import dev.chestnut.api.Option;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Spots totals and footnotes at the end of a table. They may be data after all, so it only warns of them. */
final class Footer {
    static final int MOST_ROWS = 12;

    private static final Pattern TOTAL = Pattern.compile(
            "(?iu)(?:grand |sub-?)?(?:totals?|totale|totaal|sum|summe|gesamt\\w*|somme|suma|average|итого|всего|合計|合计|总计)"
                    + "(?:\\s*[:(].*|\\s+(?:général|general|all|overall))?");
    private static final Pattern NOTE = Pattern.compile(
            "(?isu)(?:(?:foot)?notes?|sources?|quelle|copyright)\\b.+|[*#†©`].*|[(\\[].*[)\\]].*|(?:\\S+\\s+){4}.*");

    private Footer() {}

    /**
     * Returns a warning if the last rows look like a footer. A footnote that lacks its separators stops being a bad
     * row.
     *
     * @param hasEarlierRows whether rows came before these
     * @param totals the lines that are known to be totals, and are left out anyway
     */
    static Optional<String> examine(
            List<RawRow> last, boolean hasEarlierRows, int width, int alreadySkipped, Set<Long> totals) {
        int first = last.size();
        int start = first;
        while (start > 0
                && !totals.contains(last.get(start - 1).line())
                && (isLone(last.get(start - 1), width) || isTotal(last.get(start - 1)))) {
            start--;
            RawRow row = last.get(start);
            if (isTotal(row) || NOTE.matcher(row.start()).matches()) {
                first = start;
            }
        }
        // Where all the rows look like this, it is what the data looks like.
        if (first == last.size() || (start == 0 && (!hasEarlierRows || last.size() >= MOST_ROWS))) {
            return Optional.empty();
        }
        for (int i = first; i < last.size(); i++) {
            RawRow row = last.get(i);
            if (row.filled() == 1 && row.extent() <= width) {
                last.set(i, row.withFault(null));
            }
        }
        if (last.subList(first, last.size()).stream().allMatch(RawRow::aside)) {
            return Optional.empty();
        }
        RawRow row = last.get(first);
        int count = last.size() - first;
        return Optional.of("line " + row.line() + " (" + ReadMessages.quote(row.start()) + ") looks like "
                + (isTotal(row) ? "a totals row" : "a footnote") + ", but is read as data. "
                + Option.SKIP_FOOTER.with(count + alreadySkipped) + " leaves out the last "
                + ReadMessages.count(count + alreadySkipped, "row")
                + ".");
    }

    /** Whether a row is unlike data: a total, a line with the wrong number of cells, or some words on their own. */
    static boolean mayStart(RawRow row, int width) {
        boolean words = row.start().contains(" ") || NOTE.matcher(row.start()).matches();
        return row.fault() != null || isTotal(row) || (width > 1 && row.filled() == 1 && words);
    }

    private static boolean isLone(RawRow row, int width) {
        return row.filled() == 1 && (width > 2 || row.fault() != null);
    }

    private static boolean isTotal(RawRow row) {
        return row.values().limit(3).anyMatch(cell -> TOTAL.matcher(cell).matches())
                && IntStream.range(0, row.cells().length).noneMatch(column -> row.kind(column) == CellKind.STRING);
    }
}
