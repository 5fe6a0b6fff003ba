package dev.chestnut.bench.peers;

import java.util.function.DoublePredicate;

/** What Chestnut's figure should be, divided by the other's. */
record Target(String text, DoublePredicate isMetBy) {
    static final Target NONE = new Target("", ratio -> true);

    private static final double REQUIRED_HITS = 0.99;

    static Target under(double bound) {
        return new Target("< " + Figure.number(bound), ratio -> ratio < bound);
    }

    static Target atMost(double bound) {
        return new Target("≤ " + Figure.number(bound), ratio -> ratio <= bound);
    }

    static Target atLeast(double bound) {
        return new Target("≥ " + Figure.number(bound), ratio -> ratio >= bound);
    }

    /** @param share how often Chestnut's first answer was right */
    Target andAccurate(double share) {
        return new Target(text + ", hit@1 ≥ 99%", isMetBy.and(ratio -> share >= REQUIRED_HITS));
    }

    String verdict(double ratio) {
        if (text.isEmpty()) {
            return "";
        }
        return isMetBy.test(ratio) ? "yes" : "no";
    }
}
