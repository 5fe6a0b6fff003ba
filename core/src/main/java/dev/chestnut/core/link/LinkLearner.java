package dev.chestnut.core.link;

import com.google.common.primitives.Doubles;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Learns the weights for linking from the rows at hand, with no labels, by expectation-maximisation: it guesses which pairs
 * are one thing, fits the weights to the guesses, and repeats.
 *
 * <p>Two things make the guesses better than the weights that they came from. A pair that is sure on some fields shows how
 * the others differ between true partners. And a row has one partner at most, so the candidates that lose to a better one
 * show what a near miss looks like in this table, which corrects the {@link Blend}.
 */
final class LinkLearner {
    private static final int ROUNDS = 8;

    /** After these rounds the offsets are fitted and the pairs are measured again. */
    private static final List<Integer> MEASURING_ROUNDS = List.of(1, 4);

    /** The blend is left alone until the fields have first been fitted and measured. */
    private static final int FIRST_BLENDING_ROUND = 2;

    /** Doubtful pairs count for less than their chance, or they would teach that true partners look like them. */
    private static final double CAUTION = 3;

    private static final double SURE = 0.5;

    /** The share of the partners that may be given up for speed. */
    private static final double MISSED = 0.003;

    /** Rows imagined to have the usual number of partners. */
    private static final double GUESSED_ROWS = 20;

    /** How far a coefficient is expected to stray from the bundled one. */
    private static final double SPREAD = 1;

    private static final double SPREAD_OF_EVIDENCE = 0.1;

    private final Sample sample;
    private final StoredRows stored;
    private final boolean oneToOne;

    LinkLearner(Sample sample, boolean oneToOne) {
        this.sample = sample;
        this.stored = sample.stored;
        this.oneToOne = oneToOne;
    }

    /** @param rows how many distinct input rows there are */
    LinkWeights learn(LinkWeights start, int rows) {
        LinkWeights weights =
                new LinkWeights(rows, start.depth(), start.partners(), start.disputed(), start.fields(), start.blend());
        sample.compare(weights);
        for (int round = 0; round < ROUNDS; round++) {
            double[] chances = guess(weights);
            if (MEASURING_ROUNDS.contains(round)) {
                List<Offset> offsets = IntStream.range(0, stored.fields.size())
                        .mapToObj(field -> offset(field, chances))
                        .toList();
                weights = fitFields(weights, offsets, chances);
                sample.compare(weights);
            }
            weights = fitFields(weights, weights.offsets(), chances);
            if (round >= FIRST_BLENDING_ROUND) {
                weights = weights.withBlend(fitBlend(weights, start, chances));
            }
        }
        return weights;
    }

    private double[] guess(LinkWeights weights) {
        Scorer scorer = new Scorer(stored, sample.inputs, weights);
        Odds[] odds = new Odds[sample.size()];
        Arrays.parallelSetAll(odds, i -> scorer.odds(Arrays.asList(sample.candidates[i])));
        return Arrays.stream(Claims.share(odds, weights.partners(), oneToOne, stored.size()))
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    private Offset offset(int field, double[] chances) {
        FieldValues values = stored.fields.get(field).values;
        FieldValues typed = sample.inputs.rows.fields().get(field);
        FieldKind kind = stored.fields.get(field).kind;
        if (!kind.isMeasured()) {
            return Offset.NONE;
        }
        List<Pair> pairs = sample.pairs();
        List<Offset.Observed> observed = IntStream.range(0, chances.length)
                .filter(at -> pairs.get(at).level(field) != Level.BLANK
                        && pairs.get(at).signal(RowSignal.NAME) >= 0.5)
                .mapToObj(at -> new Offset.Observed(
                        values.measure(pairs.get(at).stored), typed.measure(pairs.get(at).input), chances[at] >= SURE))
                .filter(each -> Double.isFinite(each.stored() + each.input()))
                .toList();
        return Offset.fit(kind, observed, sample.size());
    }

    private LinkWeights fitFields(LinkWeights weights, List<Offset> offsets, double[] chances) {
        List<Pair> pairs = sample.pairs();
        List<FieldWeights> fields = IntStream.range(0, stored.fields.size())
                .mapToObj(field -> FieldWeights.counted(
                        stored.fields.get(field).kind,
                        sample.countLevels(
                                field, at -> teaches(pairs.get(at), field) ? Math.pow(chances[at], CAUTION) : 0),
                        sample.countOthers(field, chances),
                        offsets.get(field)))
                .toList();
        double partners = (Arrays.stream(chances).sum() + GUESSED_ROWS * LinkWeights.USUAL_PARTNERS)
                / (sample.size() + GUESSED_ROWS);
        return new LinkWeights(
                weights.learnedFrom(), depth(chances), partners, weights.disputed(), fields, weights.blend());
    }

    /** A variant that isn't stored looks like a stored one with a mistake, and must not teach that its field is unreliable. */
    private boolean teaches(Pair pair, int field) {
        return pair.signal(RowSignal.CONFLICT) == 0
                || !(stored.partsVariants(field, sample.inputs.rows) || stored.fields.get(field).givenNames);
    }

    /** Where the keys put nearly every partner among the first few candidates, a large file is spared the rest. */
    private int depth(double[] chances) {
        double[] atPlace = new double[Candidates.USUAL];
        int at = 0;
        for (Pair[] own : sample.candidates) {
            for (int place = 0; place < own.length; place++) {
                atPlace[place] += chances[at++];
            }
        }
        int depth = Candidates.USUAL;
        double spare = sample.isWhole() ? 0 : MISSED * Arrays.stream(atPlace).sum();
        for (; depth > Candidates.FEWEST && atPlace[depth - 1] < spare; depth--) {
            spare -= atPlace[depth - 1];
        }
        return depth;
    }

    private List<Double> fitBlend(LinkWeights weights, LinkWeights start, double[] chances) {
        Scorer scorer = new Scorer(stored, sample.inputs, weights);
        List<Pair> pairs = sample.pairs();
        List<Logistic.Case> cases = IntStream.range(0, chances.length)
                .parallel()
                .mapToObj(at -> new Logistic.Case(scorer.terms(pairs.get(at)), chances[at], 1))
                .toList();
        double[] spreads = new double[start.blend().size()];
        Arrays.setAll(
                spreads,
                i -> i >= Blend.FIELDS ? SPREAD_OF_EVIDENCE : i == Blend.CHANCE || i == Blend.PARTNERS ? 0.01 : SPREAD);
        return Doubles.asList(
                Logistic.step(cases, Doubles.toArray(weights.blend()), Doubles.toArray(start.blend()), spreads));
    }
}
