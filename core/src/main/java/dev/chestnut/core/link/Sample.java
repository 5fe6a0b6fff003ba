package dev.chestnut.core.link;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;

/** The pairs that weights are learned from: the candidates of some input rows, and a few random stored rows for each. */
final class Sample {
    /** Input rows that rival each other teach more, so a file is taken whole up to this size. Of a larger one, half as many do. */
    private static final int MOST_ROWS = 6000;

    private static final int RANDOM_PAIRS = 20_000;

    final StoredRows stored;
    final InputRows inputs;

    /** By input row, in the order of their cells. */
    final Pair[][] candidates;

    private final Pair[][] random;
    private final KeyIndex index;
    private final int[] rows;
    private final boolean whole;
    private final Runnable check;

    /**
     * @param rows input rows, in the order of their cells
     * @param check throws if the work is to stop
     */
    Sample(StoredRows stored, KeyIndex index, InputRows inputs, int[] rows, Runnable check) {
        this.stored = stored;
        this.index = index;
        this.inputs = inputs;
        this.check = check;
        this.whole = rows.length <= MOST_ROWS;
        this.rows = whole ? rows : Arrays.copyOf(rows, MOST_ROWS / 2);
        this.candidates = new Pair[this.rows.length][];
        this.random = new Pair[this.rows.length][];
    }

    /** Whether it has every input row. */
    boolean isWhole() {
        return whole;
    }

    int size() {
        return rows.length;
    }

    /** Finds the pairs, or measures them again, since offsets and the fields' emphasis bear on a comparison. */
    void compare(LinkWeights weights) {
        int drawn = Math.min(stored.size(), Math.ceilDiv(RANDOM_PAIRS, Math.max(1, rows.length)));
        new Workers<>(() -> new Candidates(stored, index, inputs.rows, weights))
                .forEach(rows.length, (tool, i) -> compare(tool, i, drawn), done -> check.run());
    }

    private void compare(Candidates tool, int i, int drawn) {
        int input = rows[i];
        List<Pair> own = candidates[i] == null
                ? tool.of(input, Candidates.USUAL)
                : tool.compare(
                        input,
                        Arrays.stream(candidates[i])
                                .mapToInt(pair -> pair.stored)
                                .toArray());
        candidates[i] = own.toArray(Pair[]::new);
        random[i] = new SplittableRandom(i)
                .ints(drawn, 0, Math.max(1, stored.size()))
                .filter(row -> own.stream().noneMatch(pair -> pair.stored == row))
                .filter(row -> !inputs.rows.stored() || row != input)
                .mapToObj(row -> tool.compare(input, row))
                .toArray(Pair[]::new);
    }

    /** Every candidate pair, in order. */
    List<Pair> pairs() {
        check.run();
        return Arrays.stream(candidates).flatMap(Arrays::stream).toList();
    }

    /** For each level of a field, the sum of a figure over the {@link #pairs} at that level. */
    double[] countLevels(int field, IntToDoubleFunction figure) {
        double[] counts = new double[Level.ALL.size()];
        int at = 0;
        for (Pair[] own : candidates) {
            for (Pair pair : own) {
                counts[pair.level(field).place()] += figure.applyAsDouble(at++);
            }
        }
        return counts;
    }

    /**
     * How many pairs of two things each level of a field has, among all the stored rows. The candidates are counted one by
     * one, and the random pairs stand for the rest.
     *
     * @param chances that each of the {@link #pairs} is one thing
     */
    double[] countOthers(int field, double[] chances) {
        double[] counts = countLevels(field, at -> 1 - chances[at]);
        double undrawn = (double) rows.length * stored.size() - chances.length;
        double each =
                undrawn / Arrays.stream(random).mapToInt(own -> own.length).sum();
        Arrays.stream(random)
                .flatMap(Arrays::stream)
                .forEach(pair -> counts[pair.level(field).place()] += each);
        return counts;
    }
}
