package dev.chestnut.core.search;

import org.jspecify.annotations.Nullable;

/**
 * What a row's other fields do to the score of its leading one. Each multiplies it by at most 1, so no good field makes
 * up for a bad one, yet any field can part two rows that are otherwise equal.
 */
enum Combination {
    /** Every field is a condition: a row that is unrelated in one is unrelated. */
    REQUIRED(0, 0),

    /**
     * A field that disagrees puts a row just below a match, but still ahead of rows whose leading field is wrong: the
     * right firm in another city is a better guess than another firm in the right city. A blank only comes second to a
     * field that agrees.
     */
    CORROBORATING(0.4, 0.85);

    private final double whenUnrelated;
    private final double whenBlank;

    Combination(double whenUnrelated, double whenBlank) {
        this.whenUnrelated = whenUnrelated;
        this.whenBlank = whenBlank;
    }

    /** @param fit null if the row has no value in the field */
    double factor(@Nullable Double fit) {
        return fit == null ? whenBlank : 1 - (1 - whenUnrelated) * (1 - fit);
    }
}
