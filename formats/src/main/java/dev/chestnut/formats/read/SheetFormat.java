package dev.chestnut.formats.read;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one section of a {@link NumberFormat} makes of a number. Only the format tells a date from a count of days, and the
 * postal code 00417 from 417.
 *
 * @param mask for a code, a mark for each of its digits, and the text around them
 */
record SheetFormat(Meaning meaning, String mask) {
    enum Meaning {
        NUMBER,
        CODE,
        DATE,
        TIMESTAMP,
        TIME,
        DURATION
    }

    // In a mask, noncharacters stand for a digit that is padded with zero and one that is not, so any text can be
    // literal.
    private static final char PADDED = '\uFDD0';
    private static final char UNPADDED = '\uFDD1';
    private static final CharMatcher DIGITS = CharMatcher.inRange(PADDED, UNPADDED);

    private static final Pattern ELAPSED = Pattern.compile("(?i)\\[[hmsชนท]++]");

    /** Words and exponents, whose letters would be taken for parts of a date, and fractions of a second. */
    private static final Pattern NOT_OF_DATES =
            Pattern.compile("general|standard|boolean|g/\\P{ASCII}++|am/pm|a/p|e[-+]|(?<=[sท\\]])[.,]0++");

    // Beside the usual letters are the Thai ones, and those for eras (g, e), Buddhist years (b) and weekdays (a).
    private static final CharMatcher DATE_LETTERS = CharMatcher.anyOf("ydgebaวดป");
    private static final CharMatcher TIME_LETTERS = CharMatcher.anyOf("hsชนท");

    private static final long MILLIS_PER_DAY = Duration.ofDays(1).toMillis();
    private static final int LAST_DAY = 2_958_465;

    /** 29 February 1900, which never was, but which workbooks count. */
    private static final int PHANTOM_DAY = 60;

    private static final int LONGEST_PLAIN = 400;

    /** The formats that no workbook spells out, those of East Asian and Thai versions included. */
    static SheetFormat builtIn(int id) {
        Meaning meaning = switch (id) {
            case 14, 15, 16, 17, 27, 28, 29, 30, 31, 36, 71, 72, 73, 74, 81 -> Meaning.DATE;
            case 18, 19, 20, 21, 32, 33, 34, 35, 45, 47, 75, 76, 78, 80 -> Meaning.TIME;
            case 22, 77 -> Meaning.TIMESTAMP;
            case 46, 79 -> Meaning.DURATION;
            default -> id >= 50 && id <= 58 ? Meaning.DATE : Meaning.NUMBER;
        };
        return new SheetFormat(meaning, "");
    }

    /** From a section's tokens: single characters, texts in quotes or brackets, and escapes. */
    static SheetFormat of(List<String> tokens) {
        String symbols = tokens.stream()
                .filter(token -> token.length() == 1 || ELAPSED.matcher(token).matches())
                .collect(Collectors.joining())
                .toLowerCase(Locale.ROOT);
        String bare = NOT_OF_DATES.matcher(symbols).replaceAll("");
        // Letters beside digits are a unit, as in "0.00 DM".
        if (CharMatcher.anyOf("0#?").matchesAnyOf(bare)) {
            String mask = tokens.stream().map(SheetFormat::inMask).collect(Collectors.joining());
            boolean isCode =
                    CharMatcher.anyOf(".,%?/").matchesNoneOf(bare) && bare.equals(symbols) && isCode(mask.strip());
            return isCode ? new SheetFormat(Meaning.CODE, mask.strip()) : new SheetFormat(Meaning.NUMBER, "");
        }
        boolean time = TIME_LETTERS.matchesAnyOf(bare);
        if (DATE_LETTERS.matchesAnyOf(bare) || (bare.contains("m") && !time && !bare.contains("["))) {
            return new SheetFormat(time ? Meaning.TIMESTAMP : Meaning.DATE, "");
        }
        return new SheetFormat(bare.contains("[") ? Meaning.DURATION : time ? Meaning.TIME : Meaning.NUMBER, "");
    }

    private static String inMask(String token) {
        return switch (token.charAt(0)) {
            case '0' -> String.valueOf(PADDED);
            case '#' -> String.valueOf(UNPADDED);
            case '"', '\\' -> token.substring(1).replace("\"", "");
            case '_', '*' -> "";
            // A currency is written as [$€-407], and a language alone as [$-407].
            case '[' -> token.startsWith("[$") && !token.startsWith("[$-") ? "$" : "";
            default -> token;
        };
    }

    /** A code is padded with zeros or has dashes between its digits. A currency or a unit shows an amount. */
    private static boolean isCode(String mask) {
        int first = DIGITS.indexIn(mask);
        if (first < 0
                || DIGITS.lastIndexIn(mask) < mask.length() - 1
                || mask.startsWith("+" + PADDED)
                || mask.chars().anyMatch(c -> Character.getType(c) == Character.CURRENCY_SYMBOL)) {
            return false;
        }
        return mask.indexOf('-', first) > 0 || (mask.charAt(first) == PADDED && DIGITS.countIn(mask) > 1);
    }

    /** The number as a code, or a date or time in ISO 8601; null if it is just a number. */
    @Nullable
    String show(BigDecimal number, boolean countsFrom1904) {
        if (meaning == Meaning.NUMBER || number.signum() < 0) {
            return null;
        }
        if (meaning == Meaning.CODE) {
            return code(plain(number));
        }
        if (number.doubleValue() >= LAST_DAY + 1) {
            return null;
        }
        long millis = Math.round(number.doubleValue() * MILLIS_PER_DAY);
        long day = millis / MILLIS_PER_DAY;
        LocalTime time = LocalTime.MIDNIGHT.plus(Duration.ofMillis(millis % MILLIS_PER_DAY));
        String clock = DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        if (meaning == Meaning.DURATION && day > 0) {
            return Duration.ofMillis(millis).toHours() + clock.substring(2);
        }
        if (day == 0 && (meaning == Meaning.TIME || meaning == Meaning.DURATION || !countsFrom1904)) {
            return clock;
        }
        String date = date(day, countsFrom1904);
        return meaning == Meaning.DATE && time.equals(LocalTime.MIDNIGHT) ? date : date + "T" + clock;
    }

    /** Digits fill the mask from its end, and its first place takes all that are left. */
    private @Nullable String code(String digits) {
        if (!CharMatcher.inRange('0', '9').matchesAllOf(digits)) {
            return null;
        }
        StringBuilder code = new StringBuilder(mask);
        int first = DIGITS.indexIn(mask);
        int left = digits.length();
        for (int at = mask.length() - 1; at >= first; at--) {
            if (DIGITS.matches(mask.charAt(at))) {
                int from = at == first ? 0 : Math.max(0, left - 1);
                code.replace(
                        at, at + 1, left > 0 ? digits.substring(from, left) : mask.charAt(at) == PADDED ? "0" : "");
                left = from;
            }
        }
        return code.toString();
    }

    private static String date(long day, boolean countsFrom1904) {
        if (countsFrom1904) {
            return LocalDate.of(1904, 1, 1).plusDays(day).toString();
        }
        return day == PHANTOM_DAY
                ? "1900-02-29"
                : LocalDate.of(1899, 12, day < PHANTOM_DAY ? 31 : 30)
                        .plusDays(day)
                        .toString();
    }

    /** The shortest decimal that means the same binary number: what was typed, where a file has 1.1000000000000001. */
    static String plain(BigDecimal number) {
        if (number.scale() == 0) {
            return number.toString();
        }
        if (Math.abs((long) number.scale()) > LONGEST_PLAIN || !Double.isFinite(number.doubleValue())) {
            return number.toString();
        }
        return BigDecimal.valueOf(number.doubleValue()).stripTrailingZeros().toPlainString();
    }
}
