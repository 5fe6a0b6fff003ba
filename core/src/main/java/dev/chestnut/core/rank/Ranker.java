package dev.chestnut.core.rank;

import com.google.common.base.Suppliers;
import dev.chestnut.core.rank.Measurements.Reading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Turns {@link Measurements} into an order and scores. Safe for many threads.
 *
 * <p>Three questions are put to the weights. How well does each value fit, taken alone? Which is likeliest, when they
 * are compared? And how likely is it that the first is the thing meant, given that the thing may not be stored at all?
 * The last gives the best value's score, and the others get theirs by how far they stand behind it.
 */
public final class Ranker {
    private static final Ranker BUNDLED = new Ranker(Suppliers.memoize(Weights::bundled));

    private static final float LAG_WEIGHT = 2;

    /** How much of a value's fit is added to its standing. */
    private static final float FIT_SHARE = 0.3f;

    /** When nothing fits a query of several words, it is likely in other words, and meaning counts this much more. */
    private static final float MEANING_IN_DOUBT = 1.5f;

    /** Flattens the lower half of the fit's scale, where values that are wrong but related would else look unrelated. */
    private static final double LOWER_SLOPE = 0.45;

    /** The most log-odds for a value that has nothing in common with the query: well under {@link Scores#UNRELATED}. */
    private static final float STRANGER = -8;

    /** The least for a value that has a word of the query: just over {@link Scores#UNRELATED}. */
    private static final float RELATED = -6;

    /** A value with a conflict doesn't mean the query as a whole, so no filter may count it as if it did. */
    private static final double FIT_IN_CONFLICT = 0.9 * Scores.LIKELY;

    /** A cosine that "couch" and "sofa" reach, and two things of one kind, such as "France" and "Germany", seldom do. */
    private static final float SYNONYM = 0.82f;

    private static final double TIE = StrictMath.log(Scores.TIE_ODDS);

    private final Supplier<Weights> weights;

    /**
     * One text's place in a list.
     *
     * @param text its position in the evidence
     */
    public record Ranked(int text, double score, double fit) {}

    /**
     * A list in order, before it is scored.
     *
     * @param texts their positions in the evidence, best first
     * @param standings by position; a difference between two is the log-odds of one against the other
     * @param fits by position, as log-odds
     */
    private record Order(List<Integer> texts, float[] standings, float[] fits) {}

    /** The best text of one index, and the log-odds that it is the one meant. */
    private record Leader(int text, double logOdds) {}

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
        Weights.Forests forests = new Weights.Forests(Forest.BARE, Forest.BARE, Forest.BARE);
        return of(new Weights(model, forests, forests));
    }

    /** What a value's standing in its list is before the trees of the order add to it. */
    public static float firstStanding(float[] signals) {
        return -LAG_WEIGHT * ListSignals.lag(signals);
    }

    /**
     * Which of some values comes first, for training the trees that score it.
     *
     * @param forests the order's and the fit's must have been learned
     * @param rows the signals of each
     */
    public static int first(Weights.Forests forests, List<float[]> rows) {
        float[] standings = standings(forests.order(), rows, forests.fit().weigh(rows));
        int first = 0;
        for (int row = 1; row < standings.length; row++) {
            first = standings[row] > standings[first] ? row : first;
        }
        return first;
    }

    String model() {
        return weights.get().model();
    }

    /** Every text, best first. */
    public List<Ranked> rank(Measurements evidence) {
        Order order = order(evidence);
        double[] fits = new double[evidence.size()];
        // A value fits at least as well as any that follows it, so that both figures give one order.
        for (int place = fits.length - 1; place >= 0; place--) {
            int text = order.texts().get(place);
            float logOdds = order.fits()[text];
            double own = score(evidence, text, logOdds < 0 ? LOWER_SLOPE * logOdds : logOdds);
            double next = place + 1 < fits.length ? fits[place + 1] : 0;
            fits[place] = evidence.hasConflict(text) ? Math.min(own, FIT_IN_CONFLICT) : Math.max(own, next);
        }
        Map<String, Leader> leaders = new HashMap<>();
        List<Ranked> ranked = new ArrayList<>(fits.length);
        double scoreCeiling = 1;
        double fitCeiling = 1;
        for (int text : order.texts()) {
            Leader leader =
                    leaders.computeIfAbsent(evidence.index(text), index -> leader(evidence, order, text, leaders));
            double logOdds = evidence.isOneAnswer(text, leader.text())
                    ? leader.logOdds()
                    : Math.min(leader.logOdds(), 0) - behind(order, text, leader.text());
            scoreCeiling = Math.min(scoreCeiling, score(evidence, text, logOdds));
            double fit = fits[ranked.size()];
            fitCeiling = Math.min(fitCeiling, isSynonym(evidence.signals(text)) ? Math.max(fit, scoreCeiling) : fit);
            ranked.add(new Ranked(text, scoreCeiling, fitCeiling));
        }
        return ranked;
    }

    /**
     * Each index's best value is judged among the others of that index alone. A value of another index is often the
     * same answer, as a street's name is beside its full name, and only its rows can tell.
     */
    private Leader leader(Measurements evidence, Order order, int text, Map<String, Leader> leaders) {
        float[] signals = RivalSignals.measure(evidence, text);
        double logOdds =
                forests(evidence.bestReading(text).hasCosine()).chance().weigh(List.of(signals))[0];
        if (isStranger(signals) || lacksTheName(evidence.alignments.get(text))) {
            logOdds = Math.min(logOdds, STRANGER);
        }
        for (int other = 0; other < evidence.size(); other++) {
            // Of two that tie, neither is more likely meant than not.
            if (behind(order, other, text) < TIE && evidence.areRivals(text, other)) {
                logOdds = Math.min(logOdds, 0);
            }
        }
        int first = order.texts().getFirst();
        Leader best = leaders.get(evidence.index(first));
        return new Leader(
                text, best == null ? logOdds : Math.min(logOdds, best.logOdds() - behind(order, text, first)));
    }

    private static float behind(Order order, int text, int better) {
        return Math.max(0, order.standings()[better] - order.standings()[text]);
    }

    private static double score(Measurements evidence, int text, double logOdds) {
        return switch (evidence.candidates.get(text).sameness()) {
            case EXACT -> Scores.EXACT;
            case BUT_FOR_CASE -> Scores.SAME_BUT_FOR_CASE;
            case BUT_FOR_MARKS, SAME_CONTACT -> Scores.SAME_BUT_FOR_MARKS;
            case DIFFERENT ->
                Math.min(Scores.BEST_INEXACT * chance(logOdds), evidence.hasConflict(text) ? Scores.BEST_IN_DOUBT : 1);
        };
    }

    private static double chance(double logOdds) {
        return 1 / (1 + StrictMath.exp(-logOdds));
    }

    private Order order(Measurements evidence) {
        float[] fits = sharedByTwins(logOdds(evidence), evidence);
        float[] own = standings(evidence, fits);
        float[] standings = sharedByTwins(own, evidence);
        List<Integer> texts = IntStream.range(0, evidence.size())
                .boxed()
                .sorted(Comparator.<Integer, Sameness>comparing(
                                text -> evidence.candidates.get(text).sameness())
                        .thenComparingDouble(text -> -standings[text])
                        .thenComparingDouble(text -> -own[text]))
                .toList();
        return new Order(texts, standings, fits);
    }

    private static float[] sharedByTwins(float[] figures, Measurements evidence) {
        float[] shared = figures.clone();
        for (int text = 0; text < shared.length; text++) {
            shared[evidence.twin[text]] = Math.max(shared[evidence.twin[text]], figures[text]);
        }
        for (int text = 0; text < shared.length; text++) {
            shared[text] = shared[evidence.twin[text]];
        }
        return shared;
    }

    private float[] logOdds(Measurements evidence) {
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
                float[] signals = readings.get(i).signals();
                float bounded = isStranger(signals) ? Math.min(sums[i], STRANGER) : sums[i];
                best[text] = Math.max(
                        best[text], Signal.HEAVIEST_LINKED.in(signals) > 0.5f ? Math.max(bounded, RELATED) : bounded);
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
                && Signal.COSINE.in(signals) < 0.5f;
    }

    /** The trees of the fit seldom meet a value that says the same in other words, and underrate it. */
    private static boolean isSynonym(float[] signals) {
        return Signal.BOTH_COVERED.in(signals) == 0
                && Signal.COSINE.in(signals) >= SYNONYM
                && Signal.OPPOSITES.in(signals) == 0
                && Signal.TRIGRAMS.in(signals) < SYNONYM;
    }

    /** Whether a value has all but the name in a query, as {@code ST} has of "Juniper Street". */
    private static boolean lacksTheName(Alignment alignment) {
        return !alignment.links.isEmpty()
                && alignment.query.tellingLeftovers() > 0
                && Arrays.stream(alignment.value.phrase.topics)
                        .allMatch(topic -> !topic.tells() || topic == Lexicon.Topic.STREET_TYPE);
    }

    private float[] standings(Measurements evidence, float[] fits) {
        List<Reading> readings = evidence.readings;
        float[] fitOfEach = new float[readings.size()];
        for (int i = 0; i < fitOfEach.length; i++) {
            fitOfEach[i] = fits[readings.get(i).text()];
        }
        float[] standings = standings(
                forests(evidence.hasCosines).order(),
                readings.stream().map(Reading::signals).toList(),
                fitOfEach);
        float[] best = lowest(evidence.size());
        for (int i = 0; i < standings.length; i++) {
            int text = readings.get(i).text();
            best[text] = Math.max(best[text], standings[i]);
        }
        return best;
    }

    private static float[] standings(Forest order, List<float[]> rows, float[] fits) {
        float bestFit = Float.NEGATIVE_INFINITY;
        for (float fit : fits) {
            bestFit = Math.max(bestFit, fit);
        }
        float doubt = (float) (1 - chance(bestFit));
        float[] standings = order.weigh(rows);
        for (int i = 0; i < standings.length; i++) {
            float[] signals = rows.get(i);
            float inMeaning = Signal.QUERY_WORDS.in(signals) > 1 ? Signal.LAG_IN_COSINE.in(signals) : 0;
            standings[i] += firstStanding(signals) + FIT_SHARE * fits[i] - MEANING_IN_DOUBT * doubt * inMeaning;
        }
        return standings;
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
