package dev.chestnut.core.rank;

import dev.chestnut.api.Verdict;

/** What a score means. The scale is the same in every table. */
public final class Scores {
    /** The value is the query, character for character. */
    public static final double EXACT = 1;

    /** The value is the query but for case and spacing. */
    public static final double SAME_BUT_FOR_CASE = 0.999;

    /** The value has the query's words, but for accents, script and punctuation. */
    static final double SAME_BUT_FOR_MARKS = 0.995;

    /** No other value scores more. */
    public static final double BEST_INEXACT = 0.99;

    /** The best value must score this much for the verdict to be other than {@code none}. */
    public static final double MATCHED = 0.5;

    /** A value that scores less is clearly unrelated to the query. */
    public static final double UNRELATED = 0.05;

    /** Two values fit equally well unless the odds of one are this many times those of the other. */
    public static final double TIE_ODDS = 1.5;

    private Scores() {}

    /** The verdict on a list, from its two best scores. A list of one has a runner-up of 0. */
    public static Verdict verdict(double best, double runnerUp) {
        if (best < MATCHED) {
            return Verdict.NONE;
        }
        return tied(best, runnerUp) ? Verdict.AMBIGUOUS : Verdict.MATCHED;
    }

    /** Whether a score is too close to a better or equal one to tell the two values apart. */
    public static boolean tied(double best, double other) {
        return best * (1 - other) <= TIE_ODDS * other * (1 - best);
    }
}
