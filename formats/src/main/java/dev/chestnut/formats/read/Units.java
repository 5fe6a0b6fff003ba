package dev.chestnut.formats.read;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises a row of units under a header. It is strict, since such a row is not stored. */
public final class Units {
    private static final int LONGEST = 24;
    private static final String ONE =
            "(?:[kcmµμn]?m|[kmµμ]?g|[cdm]?[lL]|[mµμn]?s|[kMG]?(?:Wh?|Hz|B|J)|[hkM]?Pa|[km]?[VA]|k?N|m?mol|t|ha|K"
                    + "|°[CF]?|deg ?[CF]?|degrees|m?bar|psi|k?cal|dB|rpm|pp[mb]|mph|kph|in|ft|yd|mi|lbs?|oz|gal|sec|min|h|hrs?|yrs?"
                    + "|(?:second|minute|hour|day|week|month|year|met(?:er|re)|mile|tonne|piece|unit)s?|pcs|count|percent|%|‰"
                    + "|\\p{Sc}|USD|EUR|GBP|JPY|CHF|CNY|INR|CAD|AUD)(?:\\^?[23]|[²³])?";
    private static final Pattern UNIT = Pattern.compile(ONE + "(?:[/·]" + ONE + "){0,2}");
    private static final Pattern BRACKETED = Pattern.compile("[(\\[]\\s*+([^\\d()\\[\\]][^()\\[\\]]*+)[)\\]]");
    private static final Pattern FILLER = Pattern.compile("(?i)\\s*+|[-\u2013\u2014]|units?:?");
    private static final Pattern FIGURE = Pattern.compile("[-+]?\\p{Sc}?\\p{Nd}[\\p{Nd}\\p{P} eE+]*+");

    private Units() {}

    /** Whether a cell names a unit, as "kg" and "[m/s]" do. */
    public static boolean matches(String cell) {
        if (cell.length() > LONGEST) {
            return false;
        }
        Matcher bracketed = BRACKETED.matcher(cell);
        return UNIT.matcher(bracketed.matches() ? bracketed.group(1).strip() : cell)
                .matches();
    }

    /** Whether a row of units could have this cell. */
    public static boolean allows(String cell) {
        return matches(cell)
                || FILLER.matcher(cell).matches()
                || BRACKETED.matcher(cell).matches();
    }

    /** Whether a row has a unit above some column of figures, and nothing that could be data. */
    static boolean isRow(RawRow row, List<RawRow> below) {
        boolean found = false;
        for (int column = 0; column < row.cells().length; column++) {
            String cell = row.cell(column);
            if (cell == null || row.isBlankText(column)) {
                continue;
            }
            boolean isUnit = matches(cell) && holdsFigures(below, column);
            boolean isLabel =
                    FILLER.matcher(cell).matches() || BRACKETED.matcher(cell).matches();
            if (row.kind(column) != CellKind.TEXT || !(isUnit || isLabel)) {
                return false;
            }
            found |= isUnit;
        }
        return found;
    }

    private static boolean holdsFigures(List<RawRow> rows, int column) {
        List<String> cells = rows.stream()
                .filter(row -> !row.isBlankText(column))
                .map(row -> row.cell(column))
                .filter(Objects::nonNull)
                .toList();
        // A few may be totals' labels, gaps or footnotes.
        return !cells.isEmpty()
                && 2 * cells.stream().filter(FIGURE.asMatchPredicate()).count() > cells.size();
    }
}
