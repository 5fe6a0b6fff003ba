package dev.chestnut.core.rank;

import com.google.common.base.Suppliers;
import dev.chestnut.core.rank.Evidence.Reading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Turns {@link Evidence} into an order and scores. Safe for many threads.
 *
 * <p>Two questions are put to the weights. Which of these values is likeliest? That is best answered by comparing them,
 * and gives the order. Is this value the one meant? That is answered of each value alone, so that it means the same in
 * any table, and gives the fit. Where the answers disagree, a value takes the fit of the best one after it.
 */
public final class Ranker {
    private static final Ranker BUNDLED = new Ranker(Suppliers.memoize(Weights::bundled));

    private static final float LAG_WEIGHT = 2;

    /** When nothing fits a query of several words, it is likely in other words, and meaning counts this much more. */
    private static final float MEANING_IN_DOUBT = 3;

    /** How much of its lead over the runner-up is added to the best value's log-odds. */
    private static final double LEAD_SHARE = 0.3;

    /** A greater lead counts for no more, so that a distant runner-up leaves a score as it is. */
    private static final double MAX_LEAD = 3;

    /** Flattens the lower half of the scale, where values that are wrong but related would else look unrelated. */
    private static final double LOWER_SLOPE = 0.45;

    /** The most log-odds for a value that has nothing in common with the query: well under {@link Scores#UNRELATED}. */
    private static final float STRANGER = -8;

    private final Supplier<Weights> weights;

    /**
     * One text's place in a list.
     *
     * @param text its position in the evidence
     */
    public record Ranked(int text, double score, double fit) {}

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

    /** One that has learned nothing: enough to gather evidence when there are no weights yet. */
    public static Ranker untrained(String model) {
        Forest bare = new Forest(0, new byte[0], new float[0], new float[0]);
        Weights.Forests forests = new Weights.Forests(bare, bare);
        return of(new Weights(model, forests, forests));
    }

    /** What a value's standing in its list is before the trees of the order add to it. */
    public static float firstStanding(float[] signals) {
        return -LAG_WEIGHT * ListSignals.lag(signals);
    }

    String model() {
        return weights.get().model();
    }

    /** Every text, best first. */
    public List<Ranked> rank(Evidence evidence) {
        float[] logOdds = sharedByTwins(logOdds(evidence), evidence);
        float[] own = standings(evidence, logOdds);
        float[] standings = sharedByTwins(own, evidence);
        List<Integer> order = IntStream.range(0, evidence.size())
                .boxed()
                .sorted(Comparator.<Integer, Sameness>comparing(text -> evidence.sameness[text])
                        .thenComparingDouble(text -> -standings[text])
                        .thenComparingDouble(text -> -own[text]))
                .toList();
        List<Ranked> ranked = new ArrayList<>(order.size());
        float fit = Float.NEGATIVE_INFINITY;
        for (int place = order.size() - 1; place >= 0; place--) {
            int text = order.get(place);
            fit = Math.max(fit, logOdds[text]);
            double raised = place == 0 ? fit + LEAD_SHARE * lead(order, standings) : fit;
            ranked.add(new Ranked(text, score(evidence.sameness[text], raised), score(evidence.sameness[text], fit)));
        }
        return ranked.reversed();
    }

    private static double lead(List<Integer> order, float[] standings) {
        return order.size() == 1
                ? MAX_LEAD
                : Math.clamp(standings[order.get(0)] - standings[order.get(1)], 0, MAX_LEAD);
    }

    private static double score(Sameness sameness, double logOdds) {
        return switch (sameness) {
            case EXACT -> Scores.EXACT;
            case BUT_FOR_CASE -> Scores.SAME_BUT_FOR_CASE;
            case BUT_FOR_MARKS -> Scores.SAME_BUT_FOR_MARKS;
            case DIFFERENT -> Scores.BEST_INEXACT * chance(logOdds < 0 ? LOWER_SLOPE * logOdds : logOdds);
        };
    }

    private static double chance(double logOdds) {
        return 1 / (1 + StrictMath.exp(-logOdds));
    }

    private static float[] sharedByTwins(float[] figures, Evidence evidence) {
        float[] shared = figures.clone();
        for (int text = 0; text < shared.length; text++) {
            shared[evidence.twin[text]] = Math.max(shared[evidence.twin[text]], figures[text]);
        }
        for (int text = 0; text < shared.length; text++) {
            shared[text] = shared[evidence.twin[text]];
        }
        return shared;
    }

    private float[] logOdds(Evidence evidence) {
        float[] best = lowest(evidence.size());
        for (boolean hasCosine : new boolean[] {true, false}) {
            List<Reading> readings = evidence.readings.stream()
                    .filter(reading -> reading.hasCosine() == hasCosine)
                    .toList();
            float[] sums = forests(hasCosine)
                    .fit()
                    .weigh(readings.stream().map(Reading::signals).toList());
            for (int i = 0; i < sums.length; i++) {
                int text = readings.get(i).text();
                best[text] = Math.max(
                        best[text], isStranger(readings.get(i).signals()) ? Math.min(sums[i], STRANGER) : sums[i]);
            }
        }
        return best;
    }

    /** Whether a value has no word of the query, and neither looks, sounds nor means like it. */
    private static boolean isStranger(float[] signals) {
        // Several words that are misspelled would still link, so a faint likeness of the whole is chance.
        float alike = Signal.QUERY_WORDS.in(signals) > 1 ? 0.7f : 0.5f;
        return Signal.BOTH_COVERED.in(signals) == 0
                && Signal.SPELLING.in(signals) < alike
                && Signal.SOUND.in(signals) < alike
                && Signal.COSINE.in(signals) < 0.4f;
    }

    private float[] standings(Evidence evidence, float[] logOdds) {
        float bestLogOdds = Float.NEGATIVE_INFINITY;
        for (float each : logOdds) {
            bestLogOdds = Math.max(bestLogOdds, each);
        }
        float doubt = (float) (1 - chance(bestLogOdds));
        float[] sums = forests(evidence.hasCosines)
                .order()
                .weigh(evidence.readings.stream().map(Reading::signals).toList());
        float[] best = lowest(evidence.size());
        for (int i = 0; i < sums.length; i++) {
            Reading reading = evidence.readings.get(i);
            float[] signals = reading.signals();
            float inMeaning = Signal.QUERY_WORDS.in(signals) > 1 ? Signal.LAG_IN_COSINE.in(signals) : 0;
            float standing = firstStanding(signals) + sums[i] - MEANING_IN_DOUBT * doubt * inMeaning;
            best[reading.text()] = Math.max(best[reading.text()], standing);
        }
        return best;
    }

    private Weights.Forests forests(boolean withModel) {
        return withModel ? weights.get().withModel() : weights.get().spellingOnly();
    }

    private static float[] lowest(int count) {
        float[] figures = new float[count];
        Arrays.fill(figures, Float.NEGATIVE_INFINITY);
        return figures;
    }
}
