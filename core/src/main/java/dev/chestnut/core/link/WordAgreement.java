package dev.chestnut.core.link;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.chestnut.core.rank.PlainText;
import java.util.List;

/** The level of agreement of two plain texts that are not equal. It is a quick and rough form of the ranker's alignment. */
final class WordAgreement {
    private static final Splitter WORDS = Splitter.on(' ');
    private static final int MOST_WORDS = 24;
    private static final int SHORTEST_WITH_A_SLIP = 4;
    private static final int SHORTEST_WITH_TWO_SLIPS = 9;

    /** Letters in common say little about longer texts, which always have many. */
    private static final int LONGEST_BY_LETTERS = 20;

    private static final double LONGER_FORM = 0.6;

    private enum Fit {
        NONE,
        SHORTENED,
        SLIP,
        SAME
    }

    private WordAgreement() {}

    /** @param cosine of their weighted trigrams */
    static Level of(String text, String other, double cosine) {
        boolean oneWordEach = text.indexOf(' ') < 0 && other.indexOf(' ') < 0;
        if (cosine > 0.15 || text.charAt(0) == other.charAt(0) || oneWordEach) {
            Level level = oneWordEach ? ofWords(text, other) : ofPhrases(text, other, cosine);
            if (level != Level.DIFFERENT) {
                return level;
            }
        }
        return Level.alike(likeness(text, other, cosine));
    }

    /** For codes, telephone numbers and email addresses. */
    static Level ofIdentifiers(String text, String other, double cosine) {
        if (PlainText.edits(text, other, 1) <= 1) {
            return Level.SLIP;
        }
        boolean part = Math.min(text.length(), other.length()) >= SHORTEST_WITH_A_SLIP
                && (text.contains(other) || other.contains(text));
        return part ? Level.MOST_WORDS : Level.alike(likeness(text, other, cosine));
    }

    static boolean areASlipApart(String text, String other) {
        int length = Math.max(text.length(), other.length());
        int allowed = length >= SHORTEST_WITH_TWO_SLIPS ? 2 : 1;
        return length >= SHORTEST_WITH_A_SLIP - 1 && PlainText.edits(text, other, allowed) <= allowed;
    }

    private static double likeness(String text, String other, double cosine) {
        if (cosine == 0 || Math.max(text.length(), other.length()) > LONGEST_BY_LETTERS) {
            return cosine;
        }
        double share = 2.0 * PlainText.commonLetters(text, other) / (text.length() + other.length());
        // Two unrelated words have about two fifths of their letters in common.
        return Math.max(cosine, (share - 0.4) / 0.6);
    }

    private static Level ofWords(String word, String other) {
        return switch (fit(word, other)) {
            case SAME -> Level.SAME_WORDS;
            case SLIP -> Level.SLIP;
            case SHORTENED -> Level.SOME_WORDS;
            case NONE -> Level.DIFFERENT;
        };
    }

    /** For a field of given names, where two that are unlike are two people, and so are Daniel and Daniela. */
    static Level ofGivenNames(String name, String other, double cosine) {
        Level level = of(name, other, cosine);
        boolean twoNames = level.likeness < 0.4 || (level != Level.SAME_WORDS && PlainText.differInGender(name, other));
        return twoNames ? Level.OTHER_NAME : level;
    }

    private static Level ofPhrases(String text, String other, double cosine) {
        List<String> words = WORDS.splitToList(text);
        List<String> others = WORDS.splitToList(other);
        if (Math.min(words.size(), others.size()) > MOST_WORDS) {
            return Level.DIFFERENT;
        }
        String joined = text.replace(" ", "");
        String otherJoined = other.replace(" ", "");
        if (joined.equals(otherJoined)) {
            return Level.SAME_WORDS;
        }
        Fit[] fits = new Fit[words.size()];
        Fit[] otherFits = new Fit[others.size()];
        align(words, others, fits, otherFits);
        Fit worst = worst(words, fits);
        Fit otherWorst = worst(others, otherFits);
        if (worst != Fit.NONE && otherWorst != Fit.NONE) {
            return worst == Fit.SAME ? Level.SAME_WORDS : worst == Fit.SLIP ? Level.SLIP : Level.MOST_WORDS;
        }
        if (worst != Fit.NONE || otherWorst != Fit.NONE) {
            return cosine >= LONGER_FORM ? Level.MOST_WORDS : Level.SOME_WORDS;
        }
        if (areASlipApart(joined, otherJoined) && digits(joined).equals(digits(otherJoined))) {
            return Level.SLIP;
        }
        if (joined.startsWith(otherJoined) || otherJoined.startsWith(joined)) {
            return cosine >= LONGER_FORM ? Level.MOST_WORDS : Level.SOME_WORDS;
        }
        return isMadeOfStarts(words, others) || isMadeOfStarts(others, words) ? Level.SOME_WORDS : Level.DIFFERENT;
    }

    private static String digits(String text) {
        return CharMatcher.inRange('0', '9').retainFrom(text);
    }

    /** Pairs equal words first, so that an initial doesn't take the word that another has in full. */
    private static void align(List<String> words, List<String> others, Fit[] fits, Fit[] otherFits) {
        for (boolean equalOnly : new boolean[] {true, false}) {
            for (int i = 0; i < fits.length; i++) {
                for (int j = 0; j < otherFits.length && fits[i] == null; j++) {
                    if (otherFits[j] == null) {
                        Fit fit = equalOnly
                                ? (words.get(i).equals(others.get(j)) ? Fit.SAME : Fit.NONE)
                                : fit(words.get(i), others.get(j));
                        if (fit != Fit.NONE) {
                            fits[i] = fit;
                            otherFits[j] = fit;
                        }
                    }
                }
            }
        }
    }

    /** The poorest fit among the words that matter, or none if no such word has any. */
    private static Fit worst(List<String> words, Fit[] fits) {
        Fit worst = Fit.SAME;
        boolean any = false;
        for (int i = 0; i < fits.length; i++) {
            if (fits[i] != null) {
                worst = fits[i].compareTo(worst) < 0 ? fits[i] : worst;
                any |= !PlainText.isIdle(words.get(i));
            } else if (words.get(i).length() == 1 || !PlainText.isIdle(words.get(i))) {
                return Fit.NONE;
            }
        }
        return any ? worst : Fit.NONE;
    }

    private static Fit fit(String word, String other) {
        if (PlainText.areListedAsOne(word, other)) {
            return Fit.SAME;
        }
        if (Character.isDigit(word.charAt(0)) || Character.isDigit(other.charAt(0))) {
            return Fit.NONE;
        }
        if (areASlipApart(word, other)) {
            return Fit.SLIP;
        }
        return word.startsWith(other) || other.startsWith(word) ? Fit.SHORTENED : Fit.NONE;
    }

    /** Whether a name of one word is the starts of another's words, as "FedEx" and "IBM" are. */
    private static boolean isMadeOfStarts(List<String> brief, List<String> full) {
        List<String> name =
                brief.stream().filter(word -> !PlainText.isIdle(word)).toList();
        return name.size() == 1
                && full.size() > 1
                && full.size() <= 8
                && name.getFirst().length() > 1
                && spells(name.getFirst(), 0, full, 0);
    }

    private static boolean spells(String name, int from, List<String> words, int word) {
        if (word == words.size()) {
            return from == name.length();
        }
        String next = words.get(word);
        for (int length = 1; length <= next.length() && name.regionMatches(from, next, 0, length); length++) {
            if (spells(name, from + length, words, word + 1)) {
                return true;
            }
        }
        return PlainText.isIdle(next) && spells(name, from, words, word + 1);
    }
}
