package dev.chestnut.core.rank;

/** What a score means: the probability that a value is the thing meant. The scale is the same in every table. */
public final class Scores {
    /** The value is the query, character for character. */
    public static final double EXACT = 1;

    /** The value is the query but for case and spacing. */
    public static final double SAME_BUT_FOR_CASE = 0.999;

    /** The value has the query's words but for accents, script and punctuation, or is its phone or email. */
    static final double SAME_BUT_FOR_MARKS = 0.995;

    /** No other value scores more. */
    public static final double BEST_INEXACT = 0.99;

    /** The best value must score this much to be {@code matched}. Together, those that do are right 19 times in 20. */
    public static final double MATCHED = 0.82;

    /** The most for a value with a conflict, or for a row that lacks a word of the query. */
    public static final double BEST_IN_DOUBT = 0.7;

    /** A value that scores this much is more likely meant than not. */
    public static final double LIKELY = 0.5;

    /** When the best value scores less, the verdict is {@code none}. */
    public static final double PLAUSIBLE = 0.15;

    /** A value whose fit is less is clearly unrelated to the query. */
    public static final double UNRELATED = 0.05;

    /** Two values fit equally well unless the odds of one are this many times those of the other. */
    public static final double TIE_ODDS = 1.5;

    private Scores() {}

    /** Whether a score is too close to a better or equal one to tell the two values apart. */
    public static boolean tied(double best, double other) {
        // Two values that would each be matched alone can't both be what was meant.
        return (other >= MATCHED && best <= BEST_INEXACT) || best * (1 - other) <= TIE_ODDS * other * (1 - best);
    }
}
