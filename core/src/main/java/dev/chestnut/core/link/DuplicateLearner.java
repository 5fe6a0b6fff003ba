package dev.chestnut.core.link;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Learns the weights for finding duplicates, with no labels.
 *
 * <p>Here a row may have any number of partners, so nothing shows what a near miss looks like. Left to itself,
 * expectation-maximisation would take the films of one director, or the shops of one building, for one thing with an
 * unreliable name. So this learns less. The {@link Blend} stays as it is bundled. The name is always taken to be reliable.
 * Each other field is judged on the pairs that are sure without it, by the name and at least one more field.
 */
final class DuplicateLearner {
    private static final int ROUNDS = 2;

    /** The least evidence by which a field bears the name out. */
    private static final double CORROBORATION = 1.5;

    /** Pairs imagined to be disputed as often as the starting weights say. */
    private static final double GUESSED_PAIRS = 10;

    /** Fields are never quite independent, so a pair must be this much surer than their evidence says. */
    private static final double MARGIN = 2;

    private static final double FEWEST_PARTNERS = 0.01;

    private final Sample sample;
    private final StoredRows stored;
    private final double logRows;

    DuplicateLearner(Sample sample) {
        this.sample = sample;
        this.stored = sample.stored;
        this.logRows = Math.log(stored.size() + StoredField.IMAGINED_ROWS);
    }

    LinkWeights learn(LinkWeights start) {
        LinkWeights weights = start;
        for (int round = 0; round < ROUNDS; round++) {
            sample.compare(weights);
            Scorer scorer = new Scorer(stored, sample.inputs, weights);
            List<Pair> pairs = sample.pairs();
            double[][] evidence = pairs.parallelStream().map(scorer::evidence).toArray(double[][]::new);
            double[] chances = pairs.parallelStream()
                    .mapToDouble(pair -> Logistic.chance(scorer.logOdds(pair)))
                    .toArray();
            List<FieldWeights> fields = IntStream.range(0, stored.fields.size())
                    .mapToObj(field -> FieldWeights.counted(
                            stored.fields.get(field).kind,
                            sample.countLevels(field, at -> lessonOn(field, pairs.get(at), evidence[at])),
                            sample.countOthers(field, chances),
                            Offset.NONE))
                    .toList();
            weights = new LinkWeights(
                    stored.size(),
                    start.depth(),
                    partners(pairs, evidence),
                    disputed(pairs, evidence, start),
                    fields,
                    start.blend());
        }
        sample.compare(weights);
        return weights;
    }

    /** How much a pair counts in what is learned of a field. */
    private double lessonOn(int field, Pair pair, double[] evidence) {
        if (pair.isDisputed() || field == stored.name || stored.fields.get(field).givenNames) {
            return 0;
        }
        double sum = 0;
        int agreeing = 0;
        for (int other = 0; other < evidence.length; other++) {
            // A field that differs may be another of those that say nothing, so it isn't heard.
            if (other != field && evidence[other] >= CORROBORATION) {
                sum += evidence[other];
                agreeing++;
            }
        }
        return agreeing < 2 ? 0 : Logistic.chance(sum - logRows - MARGIN);
    }

    /** Counts only the pairs that nothing speaks against. Where those are many, a doubtful pair is likelier to be one too. */
    private double partners(List<Pair> pairs, double[][] evidence) {
        long plain = IntStream.range(0, evidence.length)
                .filter(at -> !pairs.get(at).isDisputed()
                        && pairs.get(at).signal(RowSignal.NAME) >= Level.SLIP.likeness
                        && pairs.get(at).signal(RowSignal.LIKENESS) >= Level.SLIP.likeness
                        && Arrays.stream(evidence[at]).allMatch(own -> own > -1))
                .count();
        return Math.max(
                FEWEST_PARTNERS,
                (plain + GUESSED_PAIRS * LinkWeights.USUAL_PARTNERS) / (sample.size() + GUESSED_PAIRS));
    }

    /** Where most of the pairs that agree on much are disputed, the table is full of siblings. */
    private double disputed(List<Pair> pairs, double[][] evidence, LinkWeights start) {
        double all = GUESSED_PAIRS;
        double disputed = GUESSED_PAIRS * start.disputed();
        for (int at = 0; at < evidence.length; at++) {
            double chance = Logistic.chance(
                    Arrays.stream(evidence[at]).map(own -> Math.max(0, own)).sum() - logRows);
            all += chance;
            disputed += pairs.get(at).isDisputed() ? chance : 0;
        }
        return disputed / all;
    }
}
