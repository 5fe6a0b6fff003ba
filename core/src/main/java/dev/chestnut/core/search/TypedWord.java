package dev.chestnut.core.search;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * One word of what a person is typing.
 *
 * @param text without case, accents or apostrophes
 * @param isPrefix whether more letters may follow
 * @param allowedTypos how many it may have and still be found
 */
record TypedWord(String text, boolean isPrefix, int allowedTypos) {
    /** An ideograph is a word by itself, since no spaces part them. */
    static final Pattern WORD = Pattern.compile(
            "\\p{IsIdeographic}|[\\p{L}\\p{N}&&\\P{IsIdeographic}][\\p{L}\\p{N}\\p{M}'’&&\\P{IsIdeographic}]*");

    /** Words with hyphens between them, which people also type as one. */
    static final Pattern COMPOUND = Pattern.compile(WORD.pattern().replace("'’&&", "'’\\-&&"));

    static final int MOST_TYPOS = 2;
    static final int LONGEST = 64;
    private static final Pattern IGNORED = Pattern.compile("[\\u0300-\\u036f'’-]");
    private static final int LETTERS_PER_TYPO = 4;
    private static final int MOST_JOINED = 4;

    static List<TypedWord> in(String typed) {
        return WORD.matcher(typed)
                .results()
                .map(word -> of(fold(word.group()), word.end() == typed.length()))
                .toList();
    }

    /** A number with a digit changed is another number. */
    private static TypedWord of(String text, boolean isPrefix) {
        return new TypedWord(
                text, isPrefix, hasDigit(text) ? 0 : Math.min(text.length() / LETTERS_PER_TYPO, MOST_TYPOS));
    }

    /**
     * The word at a place, then that word and the next as one, and so on, as "mc don" is typed for McDonald. The reading
     * at index {@code n} takes {@code n + 1} words.
     */
    static List<TypedWord> readingsAt(List<TypedWord> typed, int place) {
        List<TypedWord> readings = new ArrayList<>(List.of(typed.get(place)));
        int shortest = typed.get(place).text.length();
        for (TypedWord next : typed.subList(place + 1, Math.min(typed.size(), place + MOST_JOINED))) {
            String start = readings.getLast().text;
            String text = start + next.text;
            shortest = Math.min(shortest, next.text.length());
            // "12 3" is not 123.
            if (shortest == 0
                    || text.length() > LONGEST
                    || (Character.isDigit(start.charAt(start.length() - 1))
                            && Character.isDigit(next.text.charAt(0)))) {
                break;
            }
            // A whole word must not pass for a typo, or "a marine" would find every "Marine".
            int typos = hasDigit(text) ? 0 : Math.min(next.allowedTypos, shortest - 1);
            readings.add(new TypedWord(text, next.isPrefix, typos));
        }
        return readings;
    }

    static String fold(String word) {
        String lower = Normalizer.normalize(word, Normalizer.Form.NFKD)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
        String plain = IGNORED.matcher(lower).replaceAll("").replace('ς', 'σ');
        return plain.substring(0, Math.min(plain.length(), LONGEST));
    }

    /** Whether a match of {@link #COMPOUND} has several words. */
    static boolean isHyphenated(String compound) {
        int hyphen = compound.indexOf('-');
        return hyphen >= 0 && hyphen < compound.length() - 1;
    }

    private static boolean hasDigit(String text) {
        return text.chars().anyMatch(Character::isDigit);
    }
}
