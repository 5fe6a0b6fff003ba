package dev.chestnut.core.link;

import com.google.common.primitives.Doubles;
import dev.chestnut.api.Field;
import dev.chestnut.core.rank.PlainText;
import dev.chestnut.core.read.TextColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fits the bundled {@link Blends} to tables whose true pairs are known. A blend has sixteen coefficients and is held near
 * a guess that makes sense, since anything freer learns the tables that it was shown and fails on the next.
 */
public final class BlendTraining {
    // In the order of Blend's terms: constant, chance, partners, dispute, the row signals, evidence for and against.
    private static final List<Double> LINKING =
            Doubles.asList(-5, 0.3, 0.5, -2, 4, 2, 1, 1, -1, 2, 1, 0, -2, -1, 0.3, 0.5);
    private static final List<Double> DUPLICATES =
            Doubles.asList(-5, 0.3, 1, -3, 2, 1, 1, 1, -0.5, 3, 2, -1, 0, -1, 0.2, 0.6);
    private static final List<Double> SPREADS =
            Doubles.asList(10, 0.05, 0.3, 2, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.03, 0.03);

    private static final int ROWS_TAKEN = 1200;

    /** No table counts for more true pairs than this. */
    private static final double MOST_WEIGHT = 300;

    private static final int TINY_TABLES = 250;
    private static final int TINY_ROWS = 4;
    private static final int STEPS = 12;

    /** Whether an input row and a stored one, by their places, are one thing. */
    @FunctionalInterface
    public interface Truth {
        boolean same(int input, int stored);
    }

    private BlendTraining() {}

    /**
     * What one table teaches: its candidate pairs, measured with the weights that are learned from it without the truth.
     *
     * @param input null for a search for duplicates
     */
    public static List<Logistic.Case> examine(
            List<Field> fields, List<TextColumn> table, @Nullable List<TextColumn> input, Truth truth) {
        StoredRows stored =
                new StoredRows(fields, table, new int[table.getFirst().rows()], 0, new PlainText(List.of()));
        InputRows rows = new InputRows(
                stored,
                input == null
                        ? stored.rows
                        : stored.read(input, new int[input.getFirst().rows()]));
        LinkWeights start = LinkWeights.starting(stored, input == null ? DUPLICATES : LINKING);
        if (input == null) {
            Sample sample = new Sample(stored, stored.indexOf(rows.distinct()), rows, rows.distinct(), () -> {});
            return cases(sample, List.of(new DuplicateLearner(sample).learn(start)), truth);
        }
        Sample sample = new Sample(stored, stored.index(), rows, rows.order, () -> {});
        // The blend also scores single rows, for which nothing has been learned, against large tables and tiny ones.
        List<Logistic.Case> cases =
                cases(sample, List.of(start, new LinkLearner(sample, true).learn(start, rows.order.length)), truth);
        Arrays.stream(sample.candidates)
                .filter(pairs -> pairs.length > 0)
                .limit(TINY_TABLES)
                .forEach(pairs -> cases.add(inATinyTable(fields, table, input, pairs[0], truth)));
        return cases;
    }

    /** A row's first candidate among a few others of the table, taken at random. */
    private static Logistic.Case inATinyTable(
            List<Field> fields, List<TextColumn> table, List<TextColumn> input, Pair pair, Truth truth) {
        IntStream others = new SplittableRandom(pair.input)
                .ints(TINY_ROWS, 0, table.getFirst().rows());
        List<Integer> kept = IntStream.concat(IntStream.of(pair.stored), others)
                .distinct()
                .boxed()
                .toList();
        StoredRows stored =
                new StoredRows(fields, select(table, kept), new int[kept.size()], 0, new PlainText(List.of()));
        InputRows row = new InputRows(stored, stored.read(select(input, List.of(pair.input)), new int[1]));
        LinkWeights start = LinkWeights.starting(stored, LINKING);
        double[] terms = new Scorer(stored, row, start).terms(new Comparer(stored, row.rows, start).compare(0, 0));
        return new Logistic.Case(Blend.gather(terms), truth.same(pair.input, pair.stored) ? 1 : 0, 1);
    }

    private static List<TextColumn> select(List<TextColumn> columns, List<Integer> rows) {
        return columns.stream()
                .map(column -> TextColumn.of(rows.stream().map(column::text).toList()))
                .toList();
    }

    private static List<Logistic.Case> cases(Sample sample, List<LinkWeights> allWeights, Truth truth) {
        List<Pair> pairs = IntStream.range(0, Math.min(sample.size(), ROWS_TAKEN))
                .boxed()
                .flatMap(row -> List.of(sample.candidates[row]).stream())
                .toList();
        long same = pairs.stream()
                .filter(pair -> truth.same(pair.input, pair.stored))
                .count();
        double weight = Math.min(1, MOST_WEIGHT / same) / allWeights.size();
        List<Logistic.Case> cases = new ArrayList<>();
        for (LinkWeights weights : allWeights) {
            Scorer scorer = new Scorer(sample.stored, sample.inputs, weights);
            pairs.forEach(pair -> cases.add(new Logistic.Case(
                    Blend.gather(scorer.terms(pair)), truth.same(pair.input, pair.stored) ? 1 : 0, weight)));
        }
        return cases;
    }

    public static Blends fit(List<Logistic.Case> linking, List<Logistic.Case> duplicates) {
        return new Blends(fitNear(LINKING, linking), fitNear(DUPLICATES, duplicates));
    }

    private static List<Double> fitNear(List<Double> guess, List<Logistic.Case> cases) {
        double[] blend = Doubles.toArray(guess);
        for (int step = 0; step < STEPS; step++) {
            blend = Logistic.step(cases, blend, Doubles.toArray(guess), Doubles.toArray(SPREADS));
        }
        return Doubles.asList(blend).stream()
                .map(each -> Math.round(each * 1000) / 1000.0)
                .toList();
    }
}
