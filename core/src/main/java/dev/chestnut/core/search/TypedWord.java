package dev.chestnut.core.search;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * One word of what a person is typing.
 *
 * @param text without case, accents or apostrophes
 * @param isPrefix whether more letters may follow
 */
record TypedWord(String text, boolean isPrefix) {
    /** An ideograph is a word by itself, since no spaces part them. */
    static final Pattern WORD = Pattern.compile(
            "\\p{IsIdeographic}|[\\p{L}\\p{N}&&\\P{IsIdeographic}][\\p{L}\\p{N}\\p{M}'’&&\\P{IsIdeographic}]*");

    /** Words with hyphens between them, which people also type as one. */
    static final Pattern COMPOUND = Pattern.compile(WORD.pattern().replace("'’&&", "'’\\-&&"));

    static final int MOST_TYPOS = 2;
    static final int LONGEST = 64;
    private static final Pattern IGNORED = Pattern.compile("[\\u0300-\\u036f'’-]");
    private static final int LETTERS_PER_TYPO = 4;

    static List<TypedWord> in(String typed) {
        return WORD.matcher(typed)
                .results()
                .map(word -> new TypedWord(fold(word.group()), word.end() == typed.length()))
                .toList();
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

    /** A number with a digit changed is another number. */
    int allowedTypos() {
        return text.chars().anyMatch(Character::isDigit) ? 0 : Math.min(text.length() / LETTERS_PER_TYPO, MOST_TYPOS);
    }
}
