package dev.chestnut.formats.types;

import com.google.common.base.CharMatcher;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A time of day as it was written: 9:05, 21:05:30.25, 9:05 PM, and any of those with an offset from UTC.
 *
 * @param fraction the digits after the seconds' decimal mark
 * @param offset empty, "Z" or such as "+05:30"
 * @param verbatim whether it was written in the form that is stored
 * @param doubtful whether it could as well be a ratio or a score, like 3:16
 */
record WrittenTime(
        int hour, int minute, int second, String fraction, String offset, boolean verbatim, boolean doubtful) {

    private static final String GREATEST_OFFSET = "18:00";
    private static final Pattern ENDING = Pattern.compile(
            "(?i)[ \u00a0\u202f]?(?:([ap])\\.?m\\.?)? ?(?:(Z|UTC|GMT)|(?:UTC|GMT)?([-+]\\d\\d)(?::?([0-5]\\d))?)?");

    /** Reads a text from an index to its end. */
    static @Nullable WrittenTime parse(String text, int from) {
        int colon = from + (has(text, from + 1, ':') ? 1 : 2);
        if (!has(text, colon, ':')) {
            return null;
        }
        int hour = number(text, from, colon);
        int minute = number(text, colon + 1, colon + 3);
        int at = colon + 3;
        int second = 0;
        String fraction = "";
        boolean verbatim = colon == from + 2;
        if (has(text, at, ':')) {
            second = number(text, at + 1, at + 3);
            at += 3;
            if (has(text, at, '.') || has(text, at, ',')) {
                verbatim &= has(text, at, '.');
                int start = ++at;
                while (at < text.length() && Numbers.isDigit(text.charAt(at))) {
                    at++;
                }
                fraction = text.substring(start, at);
                second = fraction.isEmpty() || fraction.length() > 9 ? -1 : second;
            }
        }
        if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 59) {
            return null;
        }
        if (at == text.length() || (at + 1 == text.length() && has(text, at, 'Z'))) {
            return new WrittenTime(hour, minute, second, fraction, text.substring(at), verbatim, at == from + 4);
        }
        return new WrittenTime(hour, minute, second, fraction, "", verbatim, false).endingIn(text.substring(at));
    }

    private @Nullable WrittenTime endingIn(String ending) {
        Matcher parts = ENDING.matcher(ending);
        if (!parts.matches()) {
            return null;
        }
        String half = parts.group(1);
        String hours = parts.group(3);
        String zone = hours != null
                ? hours + ":" + Objects.requireNonNullElse(parts.group(4), "00")
                : parts.group(2) != null ? "Z" : "";
        boolean tooFar = hours != null && zone.substring(1).compareTo(GREATEST_OFFSET) > 0;
        if (tooFar || (half != null && (hour == 0 || hour > 12))) {
            return null;
        }
        int fullHour = half == null ? hour : hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        return new WrittenTime(fullHour, minute, second, fraction, zone, verbatim && ending.equals(zone), false);
    }

    boolean isMidnight() {
        return hour + minute + second == 0
                && offset.isEmpty()
                && CharMatcher.is('0').matchesAllOf(fraction);
    }

    String iso() {
        return twoDigits(hour) + ":" + twoDigits(minute) + ":" + twoDigits(second)
                + (fraction.isEmpty() ? "" : "." + fraction) + offset;
    }

    private static String twoDigits(int number) {
        return number < 10 ? "0" + number : Integer.toString(number);
    }

    private static boolean has(String text, int index, char c) {
        return index < text.length() && text.charAt(index) == c;
    }

    /** The digits in a range as a number, or -1 if there is anything else. */
    static int number(String text, int from, int to) {
        int number = 0;
        for (int i = from; i < to; i++) {
            if (i >= text.length() || !Numbers.isDigit(text.charAt(i))) {
                return -1;
            }
            number = number * 10 + text.charAt(i) - '0';
        }
        return number;
    }
}
