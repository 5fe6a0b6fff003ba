package dev.chestnut.core.rank;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Weighs the evidence that a text is what a query meant. Safe for many threads. */
public final class Ranker {
    private static final Ranker BUNDLED = new Ranker();

    private Ranker() {}

    public static Ranker bundled() {
        return BUNDLED;
    }

    double fit(Query query, String text, double cosine) {
        if (text.equals(query.text)) {
            return Scores.EXACT;
        }
        if (text.equalsIgnoreCase(query.text)) {
            return Scores.SAME_BUT_FOR_CASE;
        }
        List<String> terms = Terms.of(text);
        Set<String> shared = new HashSet<>(terms);
        shared.retainAll(new HashSet<>(query.terms));
        double spelling = 2.0 * shared.size() / Math.max(1, terms.size() + query.terms.size());
        double meaning = Double.isNaN(cosine) ? spelling : Math.max(0, cosine) * cosine * cosine;
        return Scores.BEST_INEXACT * (0.8 * spelling + 0.2 * Math.clamp(meaning, 0, 1));
    }
}
