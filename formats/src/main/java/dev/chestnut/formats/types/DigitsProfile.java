package dev.chestnut.formats.types;

import java.util.HashSet;
import java.util.Set;

/** Judges whether the cells of a column that are nothing but digits name things, or count and measure them. */
final class DigitsProfile {
    /** Shorter numbers are in too many texts for a search to mean a row by one. */
    private static final int SHORTEST = 4;

    private static final int LONGEST = 34;

    /** With no heading to go by, it takes this many digits in every cell, and this many cells. */
    private static final int SHORTEST_UNNAMED = 7;

    private static final int FEWEST_UNNAMED = 3;
    private static final int MOST_COMPARED = 200;
    private static final int LONG_DIGITS = 18;

    private final Set<String> first = new HashSet<>();
    private long cells;
    private long longEnough;
    private long round;
    private long moments;
    private int shortest = Integer.MAX_VALUE;
    private int longest;
    private long least = Long.MAX_VALUE;
    private long greatest;

    static boolean isDigits(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (!Numbers.isDigit(cell.charAt(i))) {
                return false;
            }
        }
        return !cell.isEmpty();
    }

    void add(String digits) {
        int length = digits.length();
        if (cells++ < MOST_COMPARED && length <= LONGEST) {
            first.add(digits);
        }
        longEnough += length >= SHORTEST ? 1 : 0;
        round += digits.endsWith("00") ? 1 : 0;
        moments += isMoment(digits) ? 1 : 0;
        shortest = Math.min(shortest, length);
        longest = Math.max(longest, length);
        long number = length > LONG_DIGITS ? Long.MAX_VALUE : Long.parseLong(digits);
        least = Math.min(least, number);
        greatest = Math.max(greatest, number);
    }

    /** Whether it may be a date such as 20310623, with or without a time, or the seconds since 1970 or a finer count. */
    private static boolean isMoment(String digits) {
        return switch (digits.length()) {
            case 8, 12, 14 ->
                (digits.startsWith("19") || digits.startsWith("20"))
                        && Integer.parseInt(digits, 4, 6, 10) <= 12
                        && Integer.parseInt(digits, 6, 8, 10) <= 31;
            case 10, 13, 16, 19 -> digits.charAt(0) == '1' || digits.startsWith("20");
            default -> false;
        };
    }

    /** @param values how many values the whole column has, of which these were a sample */
    boolean areIdentifiers(Heading heading, long values) {
        boolean countsRows = least <= 1 && greatest <= 2 * values;
        if (2 * longEnough <= cells || longest > LONGEST || countsRows) {
            return false;
        }
        return switch (heading) {
            case PHONE, IDENTIFIER -> true;
            case MEASURE -> false;
            case PERHAPS_PHONE, SILENT -> lookIssued();
        };
    }

    /** Numbers that are handed out are all as long, and differ. Amounts vary in length, repeat, or are round. */
    private boolean lookIssued() {
        return cells >= FEWEST_UNNAMED
                && shortest == longest
                && shortest >= SHORTEST_UNNAMED
                && 2L * first.size() > Math.min(cells, MOST_COMPARED)
                && 2 * round < cells
                && moments < cells;
    }
}
