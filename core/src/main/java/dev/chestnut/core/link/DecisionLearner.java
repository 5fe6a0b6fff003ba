package dev.chestnut.core.link;

import com.google.common.primitives.Doubles;
import dev.chestnut.api.Doubt;
import dev.chestnut.core.decision.NamedRows;
import dev.chestnut.core.decision.StoredDecision;
import dev.chestnut.core.read.TextColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Corrects the {@link Blend} by what people have decided. The weights that were learned without labels are the prior of a
 * logistic regression on the decided pairs, so a few decisions move them a little and many move them far. The correction
 * is never stored: undoing a decision undoes what it taught.
 */
final class DecisionLearner {
    /** Only the newest decisions are learned from, so that a call's cost has a bound. */
    static final int MOST_DECISIONS = 1000;

    private static final int STEPS = 6;

    /** How far decisions are expected to move a coefficient. */
    private static final double SPREAD = 0.5;

    /** Doubts all lie near even odds, so they show where to cut far better than they show any one signal's worth. */
    private static final double SPREAD_OF_CONSTANT = 2;

    private static final double SPREAD_OF_EVIDENCE = 0.1;
    private static final double FIXED = 1e-3;

    /**
     * A decision against odds longer than these is an exception, such as a firm's former name, and teaches nothing about
     * other rows.
     */
    private static final double MOST_SURPRISE = 6;

    /** Among duplicates, the undecided pairs together weigh as much as this many decisions at even odds. */
    private static final double UNDECIDED_VOTES = 5;

    private DecisionLearner() {}

    /**
     * A decision teaches only as far as it goes against the groups that would be made without it. Pairs are offered for
     * review by what became of them there, so their own odds would make every expected answer a surprise.
     *
     * @param undecided has been run with these weights, and no decisions
     */
    static LinkWeights ofDuplicates(Sample sample, LinkWeights weights, Grouper undecided, List<DecidedPair> decided) {
        Comparer comparer = new Comparer(sample.stored, sample.inputs.rows, weights);
        Scorer scorer = new Scorer(sample.stored, sample.inputs, weights);
        List<Logistic.Case> cases = new ArrayList<>();
        decided.stream()
                .limit(MOST_DECISIONS)
                .forEach(each -> add(
                        cases,
                        scorer.terms(comparer.compare(each.row(), each.other())),
                        logOdds(undecided.belief(each.row(), each.other())),
                        each.same()));
        if (cases.isEmpty()) {
            return weights;
        }
        // The table's other pairs vote to stay as they are, so that a lesson reaches those that are like the decided
        // ones.
        List<Pair> pairs = sample.pairs();
        double[] odds = pairs.parallelStream().mapToDouble(scorer::logOdds).toArray();
        double doubt = Arrays.stream(odds)
                .map(each -> Doubt.usefulness(Logistic.chance(each)))
                .sum();
        double weight = UNDECIDED_VOTES / Math.max(UNDECIDED_VOTES, doubt);
        for (int at = 0; at < odds.length; at++) {
            if (Math.abs(odds[at]) <= MOST_SURPRISE) {
                cases.add(new Logistic.Case(
                        Doubles.concat(scorer.terms(pairs.get(at)), new double[] {odds[at]}),
                        Logistic.chance(odds[at]),
                        weight));
            }
        }
        return fit(weights, cases);
    }

    private static double logOdds(double chance) {
        double bounded = Math.clamp(chance, 1e-9, 1 - 1e-9);
        return Math.log(bounded / (1 - bounded));
    }

    /**
     * A decided input is judged as any other is, against its own candidates and, one to one, the other input rows.
     *
     * @param rivals the odds of the call's input rows that have no decision
     */
    static LinkWeights ofLinks(
            LinkTable linked,
            LinkWeights weights,
            List<StoredDecision> decisions,
            NamedRows named,
            Odds[] rivals,
            boolean oneToOne) {
        Map<Map<String, String>, Map<Integer, Boolean>> labels = new LinkedHashMap<>();
        for (StoredDecision decision : decisions) {
            named.get(decision.row()).stream()
                    .map(row -> linked.placeOf(row.id()))
                    .filter(place -> place >= 0)
                    .limit(1)
                    .forEach(place -> labels.computeIfAbsent(
                                    Objects.requireNonNull(decision.input()), unseen -> new HashMap<>())
                            .put(place, decision.same()));
        }
        if (labels.isEmpty()) {
            return weights;
        }
        StoredRows stored = linked.stored;
        List<Map<Integer, Boolean>> answers = List.copyOf(labels.values());
        InputRows inputs = inputsOf(linked, List.copyOf(labels.keySet()), answers);
        Candidates candidates = new Candidates(stored, stored.index(), inputs.rows, weights);
        Scorer scorer = new Scorer(stored, inputs, weights);
        List<List<Pair>> pairs = IntStream.range(0, answers.size())
                .mapToObj(input -> candidates.including(
                        input, Candidates.USUAL, answers.get(input).keySet()))
                .toList();
        double[][] chances = Claims.share(
                Stream.concat(pairs.stream().map(scorer::odds), Arrays.stream(rivals))
                        .toArray(Odds[]::new),
                weights.partners(),
                oneToOne,
                stored.size());
        List<Logistic.Case> cases = new ArrayList<>();
        for (int input = 0; input < answers.size(); input++) {
            List<double[]> terms = pairs.get(input).stream().map(scorer::terms).toList();
            Map<Integer, Boolean> answer = answers.get(input);
            for (int i = 0; i < terms.size(); i++) {
                Boolean same = answer.get(pairs.get(input).get(i).stored);
                // That it is one row says already that it is no other.
                if (same != null && (same || !answer.containsValue(true))) {
                    add(cases, lead(terms, chances[input], i), logOdds(chances[input][i]), same);
                }
            }
        }
        return fit(weights, cases);
    }

    /** Each input is compared within the block of a row that it was decided against. */
    private static InputRows inputsOf(
            LinkTable linked, List<Map<String, String>> inputs, List<Map<Integer, Boolean>> answers) {
        List<TextColumn> columns = linked.shape.on().stream()
                .map(field -> TextColumn.of(inputs.stream()
                        .map(input -> input.getOrDefault(field.storage(), ""))
                        .map(cell -> cell.isBlank() ? null : cell)
                        .toList()))
                .toList();
        int[] blocks = answers.stream()
                .mapToInt(answer ->
                        linked.stored.rows.blocks()[answer.keySet().iterator().next()])
                .toArray();
        return new InputRows(linked.stored, linked.stored.read(columns, blocks));
    }

    /** A candidate's terms less its rivals', by their chances: how its log-odds change with each coefficient. */
    private static double[] lead(List<double[]> terms, double[] chances, int candidate) {
        double[] lead = terms.get(candidate).clone();
        double rest = Math.max(1e-9, 1 - chances[candidate]);
        for (int rival = 0; rival < terms.size(); rival++) {
            for (int i = 0; i < lead.length && rival != candidate; i++) {
                lead[i] -= Math.min(1, chances[rival] / rest) * terms.get(rival)[i];
            }
        }
        return lead;
    }

    /** The log-odds so far are the last term, whose coefficient stays 1. */
    private static void add(List<Logistic.Case> cases, double[] terms, double logOdds, boolean same) {
        if ((same ? -logOdds : logOdds) <= MOST_SURPRISE) {
            cases.add(new Logistic.Case(Doubles.concat(terms, new double[] {logOdds}), same ? 1 : 0, 1));
        }
    }

    private static LinkWeights fit(LinkWeights weights, List<Logistic.Case> cases) {
        if (cases.isEmpty()) {
            return weights;
        }
        int size = weights.blend().size();
        double[] means = new double[size + 1];
        means[size] = 1;
        double[] spreads = new double[size + 1];
        Arrays.setAll(
                spreads,
                i -> i == size || i == Blend.CHANCE || i == Blend.PARTNERS
                        ? FIXED
                        : i >= Blend.FIELDS ? SPREAD_OF_EVIDENCE : SPREAD);
        spreads[Blend.CONSTANT] = SPREAD_OF_CONSTANT;
        double[] change = means;
        for (int step = 0; step < STEPS; step++) {
            change = Logistic.step(cases, change, means, spreads);
        }
        List<Double> blend = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            blend.add(weights.blend().get(i) + change[i]);
        }
        return weights.withBlend(blend);
    }
}
