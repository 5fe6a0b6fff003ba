package dev.chestnut.core.rank;

import java.util.Arrays;

/** How far apart two strings are, letter by letter. Only their first {@value #MAX_LENGTH} characters are compared. */
final class Edits {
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

    private Edits() {}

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
        int[] omitted = new int[columns + 1];
        int[] older = new int[columns + 1];
        int[] above = new int[columns + 1];
        int[] row = new int[columns + 1];
        for (int j = 1; j <= columns; j++) {
            omitted[j] = gap(meant, j - 1) - OMISSION_DISCOUNT;
            above[j] = above[j - 1] + omitted[j];
        }
        for (int i = 1; i <= rows; i++) {
            char a = typed.charAt(i - 1);
            char before = i > 1 ? typed.charAt(i - 2) : 0;
            int added = gap(typed, i - 1);
            row[0] = above[0] + added;
            for (int j = 1; j <= columns; j++) {
                char b = meant.charAt(j - 1);
                int cost = Math.min(above[j] + added, row[j - 1] + omitted[j]);
                cost = Math.min(cost, above[j - 1] + substitution(a, b));
                if (before == b && j > 1 && a == meant.charAt(j - 2)) {
                    cost = Math.min(cost, older[j - 2] + (isDigit(a) ? EDIT : SWAPPED));
                }
                row[j] = cost;
            }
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

    /** A rough key of how a text sounds: its first letter and its consonants, with those that sound alike merged. */
    static String sound(String text) {
        StringBuilder key = new StringBuilder();
        char last = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            char next = i + 1 < text.length() ? text.charAt(i + 1) : ' ';
            boolean soft = next == 'e' || next == 'i' || next == 'y';
            char sound = switch (c) {
                case 'a', 'e', 'i', 'o', 'u', 'y' -> 'a';
                case 'c' -> soft || next == 'h' ? 's' : 'k';
                case 'g' -> soft ? 'j' : next == 'h' && i > 0 ? 'a' : 'g';
                case 'h' -> i == 0 ? 'h' : 'a';
                case 'p' -> next == 'h' ? 'f' : 'p';
                case 'q' -> 'k';
                case 't' -> text.startsWith("io", i + 1) || text.startsWith("ia", i + 1) ? 's' : 't';
                case 'w' -> i == 0 ? 'v' : 'a';
                case 'x', 'z' -> 's';
                default -> c;
            };
            if (c == 'x' && last != 'k') {
                key.append('k');
            }
            if (i == 0 || isDigit(c) || (sound != 'a' && sound != last)) {
                key.append(sound);
            }
            last = sound;
        }
        return key.toString();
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

    private static int substitution(char a, char b) {
        if (a == b) {
            return 0;
        }
        return (a | b) < 128 ? SUBSTITUTION[a << 7 | b] : EDIT;
    }

    private static byte[] substitutions() {
        byte[] costs = new byte[128 * 128];
        Arrays.fill(costs, (byte) EDIT);
        for (String keys : new String[] {"qwertyuiop", "asdfghjkl", "zxcvbnm"}) {
            for (int i = 1; i < keys.length(); i++) {
                relate(costs, keys.substring(i - 1, i + 1), NEXT_KEY);
            }
        }
        for (String letters : new String[] {"bp", "dt", "fv", "gj", "mn", "vw", "ij", "ct", "st", "o0", "l1"}) {
            relate(costs, letters, NEXT_KEY);
        }
        for (String letters : new String[] {"aeiouy", "ckq", "csz"}) {
            relate(costs, letters, ALIKE);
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
