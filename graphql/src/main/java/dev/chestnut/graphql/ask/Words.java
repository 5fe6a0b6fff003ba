package dev.chestnut.graphql.ask;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import dev.chestnut.core.rank.PlainText;
import dev.chestnut.core.schema.Json;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Compares the words of questions, names and values. */
final class Words {
    private static final PlainText PLAIN = new PlainText(List.of());
    private static final int MAX_QUOTED_LENGTH = 200;
    private static final int SHORTEST_STEM = 4;

    /** The digits and signs that tell 1.5 from 15 and A- from A. The zero of "01ST" tells nothing. */
    private static final Pattern MARKS = Pattern.compile(
            "[1-9]\\d*(?=\\p{L})|(?!0+[1-9]\\d*\\p{L})\\d+|[+*%<>]|(?<=\\w)[-#](?!\\S)|(?<!\\S)-(?=\\d)");

    private Words() {}

    /** Without case, accents or punctuation. */
    static List<String> of(String text) {
        return Splitter.on(' ').omitEmptyStrings().splitToList(PLAIN.of(text.replace('_', ' ')));
    }

    /** Someone else's text, as one short line. */
    static String quoted(String text) {
        return Json.write(Ascii.truncate(text, MAX_QUOTED_LENGTH, "..."));
    }

    /** Whether two texts differ only in case, accents, punctuation and abbreviations. A nickname is not a spelling. */
    static boolean areSpellingsOfOne(String text, String other) {
        List<String> words = of(text);
        List<String> others = of(other);
        if (words.isEmpty() || words.size() != others.size() || !marks(text).equals(marks(other))) {
            return text.equalsIgnoreCase(other);
        }
        return Streams.zip(
                        words.stream(),
                        others.stream(),
                        (word, its) -> word.equals(its)
                                || (PlainText.areListedAsOne(word, its)
                                        && !(PlainText.isGivenName(word) && PlainText.isGivenName(its))))
                .allMatch(same -> same);
    }

    /** Whether some run of a text's words is a spelling of the part. */
    static boolean hasSpellingOf(String text, String part) {
        List<String> words = Splitter.on(' ').omitEmptyStrings().splitToList(text);
        int length = Splitter.on(' ').omitEmptyStrings().splitToList(part).size();
        return IntStream.rangeClosed(0, words.size() - length)
                .anyMatch(from -> areSpellingsOfOne(String.join(" ", words.subList(from, from + length)), part));
    }

    private static List<String> marks(String text) {
        return MARKS.matcher(text).results().map(MatchResult::group).toList();
    }

    /** Whether a word is among others, perhaps with another ending, abbreviated or misspelt. */
    static boolean isAmong(String word, List<String> others) {
        return others.stream().anyMatch(other -> {
            int shorter = Math.min(word.length(), other.length());
            return isFormOf(word, other)
                    || PlainText.areListedAsOne(word, other)
                    || (shorter >= SHORTEST_STEM && stem(word).equals(stem(other)))
                    || (shorter >= SHORTEST_STEM
                            && word.chars().noneMatch(Character::isDigit)
                            && (word.startsWith(other)
                                    || other.startsWith(word)
                                    || PlainText.edits(word, other, 1) <= 1));
        });
    }

    /** Whether two words are one but for a plural. */
    static boolean isFormOf(String word, String other) {
        return singular(word).equals(singular(other)) || word.equals(other + "es") || other.equals(word + "es");
    }

    private static String stem(String word) {
        return word.replaceFirst("(?<=.{3})(?:e|ed|ing)$", "");
    }

    static String singular(String word) {
        return word.length() < SHORTEST_STEM
                ? word
                : word.replaceFirst("ies$", "y").replaceFirst("(?<!s)s$", "");
    }
}
