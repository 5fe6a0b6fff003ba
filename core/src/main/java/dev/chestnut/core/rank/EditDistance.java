package dev.chestnut.core.rank;

import java.util.Arrays;

/** How far apart two strings are, letter by letter. Only their first {@value #MAX_LENGTH} characters are compared. */
final class EditDistance {
    static final int MAX_LENGTH = 64;

    /** What an arbitrary edit costs. The slips that people make most cost less. */
    static final int EDIT = 10;

    private static final int DOUBLED = 4;
    private static final int SWAPPED = 6;
    private static final int ALIKE = 6;
    private static final int WEAK_LETTER = 7;
    private static final int NEXT_KEY = 8;

    /** People leave a letter out more often than they add one. */
    private static final int OMISSION_DISCOUNT = 1;

    private static final byte[] SUBSTITUTION = substitutions();

    private EditDistance() {}

    static int letterBits(String text) {
        int bits = 0;
        for (int i = 0; i < text.length(); i++) {
            bits |= 1 << (text.charAt(i) & 31);
        }
        return bits;
    }

    /** The cost of the likeliest slips that turn what was meant into what was typed, in units of {@link #EDIT}. */
    static float slips(String typed, String meant) {
        int rows = Math.min(typed.length(), MAX_LENGTH);
        int columns = Math.min(meant.length(), MAX_LENGTH);
        // The last of the letters that both start with is kept, since the next may be its double.
        int from = Math.clamp(commonPrefix(typed, meant) - 1, 0, MAX_LENGTH);
        int[] letters = new int[columns + 1];
        int[] omitted = new int[columns + 1];
        int[] older = new int[columns + 1];
        int[] above = new int[columns + 1];
        int[] row = new int[columns + 1];
        for (int j = from + 1; j <= columns; j++) {
            letters[j] = meant.charAt(j - 1);
            omitted[j] = gap(meant, j - 1) - OMISSION_DISCOUNT;
            above[j] = above[j - 1] + omitted[j];
        }
        // Nothing stands before the first letter of either, not even a NUL.
        letters[from] = -1;
        int before = -1;
        for (int i = from; i < rows; i++) {
            char letter = typed.charAt(i);
            int added = gap(typed, i);
            int swapped = isDigit(letter) ? EDIT : SWAPPED;
            int cost = above[from] + added;
            row[from] = cost;
            for (int j = from + 1; j <= columns; j++) {
                int fromAbove = Math.min(above[j] + added, above[j - 1] + substitution(letter, letters[j]));
                if (letters[j] == before && letters[j - 1] == letter) {
                    fromAbove = Math.min(fromAbove, older[j - 2] + swapped);
                }
                cost = Math.min(fromAbove, cost + omitted[j]);
                row[j] = cost;
            }
            before = letter;
            int[] spare = older;
            older = above;
            above = row;
            row = spare;
        }
        return above[columns] / (float) EDIT;
    }

    /** 1 for equal strings, falling to 0 as the slips near their length. */
    static float similarity(String typed, String meant) {
        return similarity(slips(typed, meant), typed, meant);
    }

    static float similarity(float slips, String typed, String meant) {
        return Math.max(0, 1 - slips / Math.clamp(Math.max(typed.length(), meant.length()), 1, MAX_LENGTH));
    }

    /** The plain count of edits between the rests of two strings, or {@code most + 1} if it is more. For a small most. */
    static int within(String a, int fromA, String b, int fromB, int most) {
        int i = fromA;
        int j = fromB;
        while (i < a.length() && j < b.length() && a.charAt(i) == b.charAt(j)) {
            i++;
            j++;
        }
        int leftOfA = a.length() - i;
        int leftOfB = b.length() - j;
        if (leftOfA == 0 || leftOfB == 0 || most == 0 || Math.abs(leftOfA - leftOfB) > most) {
            return Math.min(Math.max(leftOfA, leftOfB), most + 1);
        }
        int rest = Math.min(within(a, i + 1, b, j, most - 1), within(a, i, b, j + 1, most - 1));
        rest = Math.min(rest, within(a, i + 1, b, j + 1, most - 1));
        if (leftOfA > 1 && leftOfB > 1 && a.charAt(i) == b.charAt(j + 1) && a.charAt(i + 1) == b.charAt(j)) {
            rest = Math.min(rest, within(a, i + 2, b, j + 2, most - 1));
        }
        return rest + 1;
    }

    /** The length of the longest common subsequence, by Hyyrö's bit-parallel method. Only {@code a} is cut short. */
    static int commonSubsequence(String a, String b) {
        long[] positions = new long[128];
        for (int i = 0; i < Math.min(a.length(), MAX_LENGTH); i++) {
            positions[slot(a.charAt(i))] |= 1L << i;
        }
        long unmatched = -1;
        for (int j = 0; j < b.length(); j++) {
            long matched = unmatched & positions[slot(b.charAt(j))];
            unmatched = (unmatched + matched) | (unmatched - matched);
        }
        return Long.bitCount(~unmatched);
    }

    /** The length of the longest common substring. Only {@code a} is cut short. */
    static int commonRun(String a, String b) {
        int longest = 0;
        int end = Math.min(a.length(), MAX_LENGTH);
        for (int from = 0; from + longest < end; from++) {
            while (from + longest < end && b.contains(a.substring(from, from + longest + 1))) {
                longest++;
            }
        }
        return longest;
    }

    static int commonPrefix(String a, String b) {
        int length = 0;
        while (length < a.length() && length < b.length() && a.charAt(length) == b.charAt(length)) {
            length++;
        }
        return length;
    }

    static int commonSuffix(String a, String b) {
        int length = 0;
        while (length < a.length()
                && length < b.length()
                && a.charAt(a.length() - 1 - length) == b.charAt(b.length() - 1 - length)) {
            length++;
        }
        return length;
    }

    static boolean isSubsequence(String part, String whole) {
        int found = 0;
        for (int i = 0; i < whole.length() && found < part.length(); i++) {
            if (whole.charAt(i) == part.charAt(found)) {
                found++;
            }
        }
        return found == part.length();
    }

    static boolean isVowel(char c) {
        return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u' || c == 'y';
    }

    private static int gap(String text, int at) {
        char c = text.charAt(at);
        if (isDigit(c)) {
            return EDIT;
        }
        if (at > 0 && text.charAt(at - 1) == c) {
            return DOUBLED;
        }
        return at > 0 && (isVowel(c) || c == 'h') ? WEAK_LETTER : EDIT - 1;
    }

    private static int substitution(int a, int b) {
        if ((a | b) < 128) {
            return SUBSTITUTION[a << 7 | b];
        }
        return a == b ? 0 : EDIT;
    }

    private static byte[] substitutions() {
        byte[] costs = new byte[128 * 128];
        Arrays.fill(costs, (byte) EDIT);
        for (String keys : new String[] {"qwertyuiop", "asdfghjkl", "zxcvbnm"}) {
            for (int i = 1; i < keys.length(); i++) {
                relate(costs, keys.substring(i - 1, i + 1), NEXT_KEY);
            }
        }
        for (String letters :
                new String[] {"bp", "dt", "fv", "gj", "mn", "vw", "ij", "ct", "st", "Ck", "Tt", "Tf", "Sj", "o0", "l1"
                }) {
            relate(costs, letters, NEXT_KEY);
        }
        for (String letters : new String[] {"aeiouy", "ckq", "csz", "CSs"}) {
            relate(costs, letters, ALIKE);
        }
        for (int same = 0; same < 128; same++) {
            costs[same << 7 | same] = 0;
        }
        return costs;
    }

    private static void relate(byte[] costs, String letters, int cost) {
        for (int i = 0; i < letters.length(); i++) {
            for (int j = 0; j < letters.length(); j++) {
                costs[letters.charAt(i) << 7 | letters.charAt(j)] = (byte) cost;
            }
        }
    }

    /** Ideographs share the slots that folded text leaves unused, which makes a rare false match. */
    private static int slot(char c) {
        return c < 128 ? c : c % 47;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
