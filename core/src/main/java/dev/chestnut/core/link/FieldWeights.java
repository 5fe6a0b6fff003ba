package dev.chestnut.core.link;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What is known of one paired field.
 *
 * @param ofSame for each {@link Level}, the logarithm of its share of the pairs that are one thing
 * @param ofOthers the same among all other pairs
 */
public record FieldWeights(List<Double> ofSame, List<Double> ofOthers, Offset offset) {
    /** How many pairs of each sort the guessed shares count for. */
    private static final double GUESSED_SAME = 20;

    private static final double GUESSED_OTHERS = 500;

    static FieldWeights guessed(FieldKind kind) {
        return counted(kind, new double[Level.ALL.size()], new double[Level.ALL.size()], Offset.NONE);
    }

    /** From the expected number of pairs of each sort at each level. */
    static FieldWeights counted(FieldKind kind, double[] same, double[] others, Offset offset) {
        return new FieldWeights(
                shares(kind, same, GUESSED_SAME, level -> level.shareOfSame(kind)),
                shares(kind, others, GUESSED_OTHERS, level -> level.shareOfOthers(kind)),
                offset);
    }

    private static List<Double> shares(FieldKind kind, double[] counts, double guessed, ToDoubleFunction<Level> guess) {
        double allGuesses = Level.ALL.stream().mapToDouble(guess).sum();
        double all = guessed
                + Level.ALL.stream()
                        .filter(level -> level.occursIn(kind))
                        .mapToDouble(level -> counts[level.place()])
                        .sum();
        return Level.ALL.stream()
                .map(level -> level.occursIn(kind)
                        ? Math.log((counts[level.place()] + guessed * guess.applyAsDouble(level) / allGuesses) / all)
                        : 0)
                .toList();
    }
}
