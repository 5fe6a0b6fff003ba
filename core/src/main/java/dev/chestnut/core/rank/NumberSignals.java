package dev.chestnut.core.rank;

import com.google.common.base.CharMatcher;
import dev.chestnut.core.rank.Alignment.Side;
import java.util.List;

/** Measures how the numbers and codes of two texts agree. Unlike a word, a number that is nearly right is wrong. */
final class NumberSignals {
    /** More codes than this in one text are a list, and the first few say enough. */
    private static final int MAX_CODES = 8;

    private NumberSignals() {}

    static void measure(Alignment alignment, float[] signals) {
        int queryMissing = missingNumbers(alignment.query);
        int valueMissing = missingNumbers(alignment.value);
        Signal.DIGITS_SHARED.set(signals, Math.min(sharedDigits(alignment.query), 8));
        Signal.QUERY_NUMBERS_MISSING.set(signals, Math.min(queryMissing, 3));
        Signal.VALUE_NUMBERS_MISSING.set(signals, Math.min(valueMissing, 3));
        Signal.NUMBERS_DIFFER.set(signals, Math.min(Math.min(queryMissing, valueMissing), 2));
        measureReplacements(alignment, signals);
        Signal.FIRST_NUMBER.set(signals, firstNumbers(alignment));
        measureCodes(alignment.query.phrase, alignment.value.phrase, signals);
    }

    /** The length of the longest code of both letters and digits that both texts have, unless it is a measure. */
    static int longestSharedModelCode(Phrase query, Phrase value) {
        int longest = 0;
        for (Phrase[] pair : new Phrase[][] {{query, value}, {value, query}}) {
            for (String code : first(pair[0].codes)) {
                if (code.length() > longest && isModelCode(code) && isWhole(code, pair[1])) {
                    longest = code.length();
                }
            }
        }
        return longest;
    }

    /** Whether some of a text's words, run together, are the code. */
    private static boolean isWhole(String code, Phrase text) {
        int start = text.compact.indexOf(code);
        int bounds = 0;
        for (int i = 0, at = 0; start >= 0 && i < text.size(); i++) {
            bounds += at == start ? 1 : 0;
            at += text.word(i).length();
            bounds += at == start + code.length() ? 1 : 0;
        }
        return bounds == 2;
    }

    private static boolean isModelCode(String code) {
        String ending = CharMatcher.anyOf("0123456789.x").trimLeadingFrom(code);
        return !ending.isEmpty() && Lexicon.unitSpellings(ending).isEmpty();
    }

    private static int missingNumbers(Side side) {
        int count = 0;
        for (int i = 0; i < side.size(); i++) {
            count += side.phrase.word(i).isNumber() && side.isMissing(i) ? 1 : 0;
        }
        return count;
    }

    private static int sharedDigits(Side side) {
        int count = 0;
        for (int i = 0; i < side.size(); i++) {
            Word word = side.phrase.word(i);
            count += word.isNumber() && side.isLinked(i) ? word.key().length() : 0;
        }
        return count;
    }

    private static void measureReplacements(Alignment alignment, float[] signals) {
        boolean number = false;
        boolean letter = false;
        for (int i = 0; i < alignment.query.size(); i++) {
            Word typed = alignment.query.phrase.word(i);
            if (!typed.isLabel() || !alignment.query.isMissing(i)) {
                continue;
            }
            for (int j = 0; j < alignment.value.size(); j++) {
                Word stored = alignment.value.phrase.word(j);
                if (stored.isLabel() && alignment.inSamePlace(i, j) && alignment.value.isMissing(j)) {
                    number |= typed.isNumber() && stored.isNumber();
                    letter |= !typed.isNumber() && !stored.isNumber();
                }
            }
        }
        Signal.NUMBER_REPLACED.set(signals, number ? 1 : 0);
        Signal.LETTER_REPLACED.set(signals, letter ? 1 : 0);
    }

    /** 1 if each side's first number is linked, -1 if neither is, and otherwise 0. It is often a house number. */
    private static int firstNumbers(Alignment alignment) {
        int typed = firstNumber(alignment.query.phrase);
        int stored = firstNumber(alignment.value.phrase);
        if (typed < 0 || stored < 0) {
            return 0;
        }
        return (alignment.query.isLinked(typed) ? 1 : 0) + (alignment.value.isLinked(stored) ? 1 : 0) - 1;
    }

    private static int firstNumber(Phrase phrase) {
        for (int i = 0; i < phrase.size(); i++) {
            if (phrase.word(i).isNumber()) {
                return i;
            }
        }
        return -1;
    }

    private static void measureCodes(Phrase query, Phrase value, float[] signals) {
        int same = 0;
        float overlap = 0;
        for (String typed : first(query.codes)) {
            for (String stored : first(value.codes)) {
                same = typed.equals(stored) ? Math.max(same, typed.length()) : same;
                int common = EditDistance.commonSubsequence(typed, stored);
                if (common >= 4) {
                    overlap = Math.max(overlap, 2f * common / (typed.length() + stored.length()));
                }
            }
        }
        Signal.SAME_CODE.set(signals, Math.min(same, 10));
        Signal.MODEL_CODE.set(signals, Math.min(longestSharedModelCode(query, value), 8));
        Signal.CODE_OVERLAP.set(signals, overlap);
        Signal.CODE_INSIDE.set(
                signals, Math.min(Math.max(longestInside(query, value), longestInside(value, query)), 10));
        Signal.QUERY_CODES_FOUND.set(signals, found(query, value));
        Signal.VALUE_CODES_FOUND.set(signals, found(value, query));
    }

    /** From -1, when none of a text's codes is in the other, to 1, when all are. With no codes it is 0. */
    private static float found(Phrase codes, Phrase text) {
        int balance = 0;
        for (String code : first(codes.codes)) {
            balance += isInside(code, text) ? 1 : -1;
        }
        return LetterSignals.share(balance, first(codes.codes).size());
    }

    private static int longestInside(Phrase codes, Phrase text) {
        int longest = 0;
        for (String code : first(codes.codes)) {
            longest = isInside(code, text) ? Math.max(longest, code.length()) : longest;
        }
        return longest;
    }

    /** Whether a text has the code, however it is spaced, and without cutting one of its numbers short. */
    private static boolean isInside(String code, Phrase text) {
        int at = 0;
        int start = text.compact.indexOf(code);
        if (start < 0) {
            return false;
        }
        int end = start + code.length();
        for (Word word : text.words) {
            int next = at + word.length();
            if (word.isDigits() && ((at < start && start < next) || (at < end && end < next))) {
                return false;
            }
            at = next;
        }
        return true;
    }

    private static List<String> first(List<String> codes) {
        return codes.size() > MAX_CODES ? codes.subList(0, MAX_CODES) : codes;
    }
}
