package dev.chestnut.formats.types;

import dev.chestnut.api.ReadOptions.DateOrder;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A date as it was written, perhaps with a time: 2031-06-05, 5/6/2031, 05.06.31, 5 Jun 2031, Thu, June 5th, 2031.
 *
 * @param order the order of its three parts, or null if that is not plain from the text
 * @param shortYear whether its year has two digits
 * @param verbatim whether it was written in the form that is stored
 */
record WrittenDate(
        int first,
        int second,
        int third,
        @Nullable DateOrder order,
        boolean shortYear,
        @Nullable WrittenTime time,
        boolean verbatim) {

    private static final int SHORTEST = "1/2/03".length();
    private static final int LONGEST = 64;
    private static final List<String> MONTHS = names(Month.values());
    private static final List<String> WEEKDAYS = names(DayOfWeek.values());

    /** As in POSIX: 69 is 1969, and 68 is 2068. */
    private static final int FIRST_SHORT_YEAR = 69;

    private static List<String> names(Enum<?>[] constants) {
        return Arrays.stream(constants).map(Enum::name).toList();
    }

    /** Null unless the text has the shape of a date. {@link #in} says whether there is such a day. */
    static @Nullable WrittenDate parse(String text) {
        return text.length() < SHORTEST || text.length() > LONGEST ? null : new Scanner(text).date();
    }

    /** The day that this is if its parts are in the given order, unless it has an order of its own. */
    @Nullable
    LocalDate in(DateOrder assumed) {
        return switch (order == null ? assumed : order) {
            case DMY -> day(third, second, first);
            case MDY -> day(third, first, second);
            case YMD -> order == null && !shortYear ? null : day(first, second, third);
        };
    }

    private @Nullable LocalDate day(int written, int month, int day) {
        int year = shortYear ? written + (written < FIRST_SHORT_YEAR ? 2000 : 1900) : written;
        boolean exists =
                month >= 1 && month <= 12 && day >= 1 && day <= Month.of(month).length(Year.isLeap(year));
        return exists ? LocalDate.of(year, month, day) : null;
    }

    private static final class Scanner {
        /** The width of a part that is a month's name. */
        private static final int NAMED = -1;

        private final String text;
        private final int[] values = new int[3];
        private final int[] widths = new int[3];
        private int at;

        Scanner(String text) {
            this.text = text;
        }

        @Nullable
        WrittenDate date() {
            if (!Numbers.isDigit(peek())) {
                if (!Numbers.isDigit(text.charAt(text.length() - 1)) && text.indexOf(':') < 0) {
                    return null;
                }
                if (word(WEEKDAYS) > 0) {
                    separator();
                }
            }
            int start = at;
            if (!part(0)) {
                return null;
            }
            char before = separator();
            if (before == 0 || !part(1)) {
                return null;
            }
            char after = separator();
            if (after == 0 || !part(2) || widths[2] == NAMED) {
                return null;
            }
            boolean iso = start == 0 && at == 10 && before == '-' && after == '-' && widths[0] == 4 && widths[1] == 2;
            WrittenTime time = null;
            if (at < text.length()) {
                int gap = text.startsWith(", ", at) ? 2 : peek() == ' ' || peek() == 'T' ? 1 : 0;
                time = gap == 0 ? null : WrittenTime.parse(text, at + gap);
                if (time == null) {
                    return null;
                }
                iso &= gap == 1 && time.verbatim();
            }
            if (widths[0] == NAMED || widths[1] == NAMED) {
                return named(time);
            }
            return before == after && before != ' ' && before != ',' ? numeric(before, time, iso) : null;
        }

        private @Nullable WrittenDate named(@Nullable WrittenTime time) {
            if (widths[0] == 4) {
                return widths[2] <= 2 ? of(DateOrder.YMD, false, time, false) : null;
            }
            int dayWidth = widths[0] == NAMED ? widths[1] : widths[0];
            if (dayWidth < 1 || dayWidth > 2 || (widths[2] != 2 && widths[2] != 4)) {
                return null;
            }
            // Whether 05-Jun-31 starts with its day or its year is for the user to say.
            DateOrder order = widths[0] == NAMED ? DateOrder.MDY : DateOrder.DMY;
            return of(order, widths[2] == 2, time, false);
        }

        private @Nullable WrittenDate numeric(char separator, @Nullable WrittenTime time, boolean iso) {
            // Without its zeros, 2024.1.2 is more likely a version.
            boolean padded = widths[1] == 2 && widths[0] >= 2 && widths[2] >= 2;
            if (widths[1] > 2) {
                return null;
            }
            if (widths[0] == 4) {
                return widths[2] <= 2 && (padded || separator != '.') ? of(DateOrder.YMD, false, time, iso) : null;
            }
            boolean shortYear = widths[2] == 2 && (padded || separator == '/');
            return widths[0] <= 2 && (widths[2] == 4 || shortYear) ? of(null, shortYear, time, false) : null;
        }

        private WrittenDate of(@Nullable DateOrder order, boolean shortYear, @Nullable WrittenTime time, boolean iso) {
            return new WrittenDate(values[0], values[1], values[2], order, shortYear, time, iso);
        }

        private boolean part(int place) {
            int start = at;
            while (Numbers.isDigit(peek()) && at - start <= 4) {
                at++;
            }
            if (at == start) {
                widths[place] = NAMED;
                values[place] = word(MONTHS);
                return values[place] > 0;
            }
            widths[place] = at - start;
            values[place] = WrittenTime.number(text, start, at);
            if (place < 2
                    && peek() >= 'n'
                    && Stream.of("st", "nd", "rd", "th").anyMatch(end -> text.startsWith(end, at))) {
                at += 2;
            }
            return true;
        }

        /** Takes a name, or its first three or four letters, and returns its place from 1; else 0. */
        private int word(List<String> names) {
            int end = at;
            while (end < text.length() && (text.charAt(end) | ' ') >= 'a' && (text.charAt(end) | ' ') <= 'z') {
                end++;
            }
            int length = end - at;
            for (int i = 0; length >= 3 && i < names.size(); i++) {
                String name = names.get(i);
                if ((length <= 4 || length == name.length()) && text.regionMatches(true, at, name, 0, length)) {
                    at = end;
                    return i + 1;
                }
            }
            return 0;
        }

        /** Takes what stands between two parts. With a space in it, it counts as a space. */
        private char separator() {
            char c = peek();
            if (c == '-' || c == '/' || c == '.' || c == ',') {
                at++;
            } else if (c != ' ') {
                return 0;
            }
            if (peek() == ' ') {
                at++;
                return ' ';
            }
            return c;
        }

        private char peek() {
            return at < text.length() ? text.charAt(at) : 0;
        }
    }
}
