package dev.chestnut.core.query;

/**
 * How a value stands to the text of a {@code matches} condition, or a row to a whole filter.
 *
 * @param passes whether it passes when no {@code min_score} is given
 * @param closeness from 0 to 1, and under {@link #PASSING} unless it passes
 */
public record Fit(boolean passes, double closeness) {
    /** What passes scores this much or more, and nothing else does. */
    public static final double PASSING = 0.5;

    /** A closeness of this much or more is its own score. */
    private static final double CLOSE = 0.6;

    /** Of an exact condition that holds. */
    static final Fit PERFECT = new Fit(true, 1);

    /**
     * A long value may have every word of the text and yet not be close to it. Such fits are squeezed, in their order,
     * into the stretch just above {@link #PASSING}.
     */
    public double score() {
        return passes && closeness < CLOSE ? PASSING + (CLOSE - PASSING) * closeness / CLOSE : closeness;
    }

    Fit and(Fit other) {
        return new Fit(passes && other.passes, closeness * other.closeness);
    }
}
