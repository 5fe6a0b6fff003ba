package dev.chestnut.cli.output;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text as a terminal shows it. */
public final class Text {
    private static final Pattern GRAPHEME = Pattern.compile("\\X");

    /** What moves the cursor, starts an escape sequence or turns the rest of the line around. */
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

    private static final Pattern SHELL_SAFE = Pattern.compile("[\\w@%+=:,./-]+");
    private static final int FIRST_COMBINING_MARK = 0x300;
    private static final char EMOJI_SELECTOR = 0xFE0F;

    private Text() {}

    /** Spells out control characters, so that stored text can't act on the terminal or break a line. */
    public static String harmless(String text) {
        return CONTROL.matcher(text)
                .replaceAll(control ->
                        Matcher.quoteReplacement(escape(control.group().charAt(0))));
    }

    private static String escape(char control) {
        return switch (control) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> String.format(Locale.ROOT, "\\u%04x", (int) control);
        };
    }

    /** How many columns harmless text takes. */
    static int width(String text) {
        if (text.chars().allMatch(unit -> unit < FIRST_COMBINING_MARK)) {
            return text.length();
        }
        return GRAPHEME.matcher(text)
                .results()
                .mapToInt(grapheme -> graphemeWidth(grapheme.group()))
                .sum();
    }

    private static int graphemeWidth(String grapheme) {
        int first = grapheme.codePointAt(0);
        if (first < FIRST_COMBINING_MARK && grapheme.length() == 1) {
            return 1;
        }
        int type = Character.getType(first);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        int eastAsian = UCharacter.getIntPropertyValue(first, UProperty.EAST_ASIAN_WIDTH);
        if (eastAsian == UCharacter.EastAsianWidth.WIDE
                || eastAsian == UCharacter.EastAsianWidth.FULLWIDTH
                || Character.isEmojiPresentation(first)
                || grapheme.indexOf(EMOJI_SELECTOR) >= 0) {
            return 2;
        }
        // The spacing vowel signs of Indic scripts belong to the grapheme but take a column of their own.
        return (int) grapheme.codePoints()
                .filter(point -> point == first
                        || Character.isLetter(point)
                        || Character.getType(point) == Character.COMBINING_SPACING_MARK)
                .count();
    }

    /** Cuts harmless text to a width, between graphemes, and marks the cut. */
    static String shorten(String text, int width) {
        if (width(text) <= width) {
            return text;
        }
        Matcher graphemes = GRAPHEME.matcher(text);
        int end = 0;
        int used = 0;
        while (graphemes.find() && (used += graphemeWidth(graphemes.group())) < width) {
            end = graphemes.end();
        }
        return text.substring(0, end) + "…";
    }

    /** A row's value in a cell: every digit of a number, JSON for what is nested, nothing for null. */
    public static String of(@Nullable Object value) {
        return switch (value) {
            case null -> "";
            case BigDecimal number -> number.toPlainString();
            case Map<?, ?> nested -> JsonText.line(nested);
            case List<?> nested -> JsonText.line(nested);
            default -> value.toString();
        };
    }

    public static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** "1 row", "2,000 rows". */
    public static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** One word of a command that a POSIX shell reads back unchanged. */
    public static String shellWord(String word) {
        return SHELL_SAFE.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
