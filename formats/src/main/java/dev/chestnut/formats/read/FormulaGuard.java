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
    private static final CharMatcher APOSTROPHE = CharMatcher.is('\'');

    private FormulaGuard() {}

    public static String add(String text) {
        return isNeeded(text) ? "'" + text : text;
    }

    /** The text without its guard, or null if it has none. Other apostrophes, as in "'t Zandt", are part of the text. */
    static @Nullable String remove(String cell) {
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
