package dev.chestnut.core.rank;

import java.util.HashMap;
import java.util.Map;

/**
 * The dictionary's words that a typed one may be a slip for. {@code staion} is one letter from {@code stain}, but
 * {@code station} is likelier, whether or not it is stored.
 */
final class Corrections {
    /** What one slip takes from a word's log-odds. */
    private static final float PER_SLIP = 6;

    /** What a word gains by being ten times as common. */
    private static final float PER_ZIPF = 0.8f;

    /** The log-odds of all the words that are more than an edit away, or that no dictionary has. */
    private static final float OF_THE_REST = -9;

    private static final float RAREST = 2;

    private final String typed;
    private final Map<String, Float> logOdds = new HashMap<>();

    Corrections(String typed) {
        this.typed = typed;
        StringBuilder word = new StringBuilder(typed);
        for (int at = 0; at <= typed.length(); at++) {
            considerEachLetter(word.insert(at, 'a'), at);
            word.deleteCharAt(at);
            if (at < typed.length()) {
                considerEachLetter(word, at);
                consider(word.deleteCharAt(at));
                if (at < word.length()) {
                    consider(word.insert(at + 1, typed.charAt(at)));
                    word.deleteCharAt(at + 1);
                }
                word.insert(at, typed.charAt(at));
            }
        }
    }

    /** The log-odds that this word was meant, against all others. */
    float logOddsOf(String meant, Vocabulary.Entry entry) {
        double others = StrictMath.exp(OF_THE_REST);
        for (Map.Entry<String, Float> other : logOdds.entrySet()) {
            others += other.getKey().equals(meant) ? 0 : StrictMath.exp(other.getValue());
        }
        return weigh(meant, entry) - (float) StrictMath.log(others);
    }

    private void considerEachLetter(StringBuilder word, int at) {
        for (char letter = 'a'; letter <= 'z'; letter++) {
            word.setCharAt(at, letter);
            consider(word);
        }
    }

    private void consider(CharSequence word) {
        Vocabulary.Entry entry = Vocabulary.find(word);
        if (entry.isInDictionary()) {
            logOdds.computeIfAbsent(word.toString(), meant -> weigh(meant, entry));
        }
    }

    private float weigh(String meant, Vocabulary.Entry entry) {
        return PER_ZIPF * Math.max(entry.frequency(), RAREST) - PER_SLIP * EditDistance.slips(typed, meant);
    }
}
