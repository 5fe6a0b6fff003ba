package dev.chestnut.core.rank;

import com.google.common.base.Suppliers;
import dev.chestnut.core.rank.Evidence.Reading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Turns {@link Evidence} into scores: learned weights first, then the rules that always hold. Safe for many threads. */
public final class Ranker {
    private static final Ranker BUNDLED = new Ranker(Suppliers.memoize(Weights::bundled));

    /** A rival with lower log-odds than this is no rival, so unrelated values leave a score as it is. */
    private static final double WEAKEST_RIVAL = -2;

    /** How much of its lead over the runner-up, in log-odds, is added to the best value's own. */
    private static final double LEAD_SHARE = 0.3;

    private static final double MAX_LEAD = 4;

    private final Supplier<Weights> weights;

    /**
     * One text's place in a list.
     *
     * @param text its position in the evidence
     * @param logOdds what the weights alone make of it, which orders texts of equal score
     */
    public record Ranked(int text, double score, double fit, float logOdds) {}

    private Ranker(Supplier<Weights> weights) {
        this.weights = weights;
    }

    /** With the weights that ship with Chestnut, which are read on first use. */
    public static Ranker bundled() {
        return BUNDLED;
    }

    public static Ranker of(Weights weights) {
        return new Ranker(() -> weights);
    }

    /** One that scores all inexact values alike: enough to gather evidence when there are no weights yet. */
    public static Ranker untrained(String model) {
        Forest bare = new Forest(0, new byte[0], new float[0], new float[0]);
        return of(new Weights(model, bare, bare));
    }

    String model() {
        return weights.get().model();
    }

    /** Every text, best first. */
    public List<Ranked> rank(Evidence evidence) {
        float[] own = logOdds(evidence);
        float[] shared = own.clone();
        for (int i = 0; i < own.length; i++) {
            shared[evidence.twin[i]] = Math.max(shared[evidence.twin[i]], own[i]);
        }
        double best = WEAKEST_RIVAL;
        double second = WEAKEST_RIVAL;
        for (int i = 0; i < own.length; i++) {
            shared[i] = shared[evidence.twin[i]];
            second = Math.max(second, Math.min(best, shared[i]));
            best = Math.max(best, shared[i]);
        }
        List<Ranked> ranked = new ArrayList<>(own.length);
        for (int i = 0; i < own.length; i++) {
            double lead = Math.clamp(shared[i] - second, 0, MAX_LEAD);
            double fit = shared[i];
            ranked.add(new Ranked(i, score(evidence, i, fit + LEAD_SHARE * lead), score(evidence, i, fit), own[i]));
        }
        ranked.sort(Comparator.comparingDouble(Ranked::score)
                .thenComparingDouble(Ranked::logOdds)
                .reversed());
        return ranked;
    }

    private static double score(Evidence evidence, int text, double logOdds) {
        return switch (evidence.sameness[text]) {
            case EXACT -> Scores.EXACT;
            case BUT_FOR_CASE -> Scores.SAME_BUT_FOR_CASE;
            case BUT_FOR_MARKS -> 0.995;
            case DIFFERENT -> Scores.BEST_INEXACT / (1 + StrictMath.exp(-logOdds));
        };
    }

    /** For each text, the best of its readings. */
    private float[] logOdds(Evidence evidence) {
        List<Reading> withCosine = new ArrayList<>();
        List<Reading> without = new ArrayList<>(evidence.reworded);
        for (Reading reading : evidence.asTyped) {
            (Float.isNaN(Signal.COSINE.in(reading.signals())) ? without : withCosine).add(reading);
        }
        float[] best = new float[evidence.size()];
        Arrays.fill(best, Float.NEGATIVE_INFINITY);
        raise(best, withCosine, weights.get().withModel());
        raise(best, without, weights.get().spellingOnly());
        return best;
    }

    private static void raise(float[] best, List<Reading> readings, Forest forest) {
        float[] sums = forest.weigh(readings.stream().map(Reading::signals).toList());
        for (int i = 0; i < sums.length; i++) {
            int text = readings.get(i).text();
            best[text] = Math.max(best[text], sums[i]);
        }
    }
}
