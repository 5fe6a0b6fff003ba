package dev.chestnut.formats.read;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The apostrophe that keeps a spreadsheet from running a CSV cell. Text that only looks guarded gets one too, so that
 * taking one off always gives back the text that was written.
 */
public final class FormulaGuard {
    /** With their full-width forms, which some spreadsheets take for the same. */
    private static final String FORMULA_STARTS = "=+-@\uFF1D\uFF0B\uFF0D\uFF20";

    private static final Pattern SIGNED_NUMBER = Pattern.compile("[-+]\\d*+[.,]?\\d*+");

    /** An amount in groups of digits, or with a currency or a percent sign. Nothing in it can be a function or a cell. */
    private static final Pattern SIGNED_FIGURE = Pattern.compile(
            "[-+]\\p{Sc}?(\\d{1,3}([.,'\u2019 \u00A0\u202F]\\d{2,3}){1,8}|\\d+)([.,]\\d+)?([ \u00A0\u202F]?[\\p{Sc}%])?");

    private static final CharMatcher APOSTROPHE = CharMatcher.is('\'');

    private FormulaGuard() {}

    /** A signed figure gets no guard, but {@link #remove} takes one off it, since files that have one exist. */
    public static String add(String text) {
        return isNeeded(text) && !SIGNED_FIGURE.matcher(text).matches() ? "'" + text : text;
    }

    /**
     * The text without its guard, or null if it has none. Other apostrophes, as in "'t Zandt", are part of the text.
     * Other programs guard a code as a formula, {@code ="000417"}, so that a spreadsheet keeps its zeros.
     */
    static @Nullable String remove(String cell) {
        if (cell.startsWith("=\"") && cell.indexOf('"', 2) == cell.length() - 1) {
            return cell.substring(2, cell.length() - 1);
        }
        return cell.startsWith("'") && isNeeded(cell) ? cell.substring(1) : null;
    }

    /** A signed number is no formula. */
    private static boolean isNeeded(String guardedOrNot) {
        String text = APOSTROPHE.trimLeadingFrom(guardedOrNot);
        String start = text.stripLeading();
        boolean runs = !start.isEmpty()
                && (FORMULA_STARTS.indexOf(start.charAt(0)) >= 0 || text.charAt(0) == '\t' || text.charAt(0) == '\r');
        return runs && !SIGNED_NUMBER.matcher(text).matches();
    }
}
