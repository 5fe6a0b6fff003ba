package dev.chestnut.bench.train;

import dev.chestnut.core.rank.Measurements;
import dev.chestnut.core.rank.RivalSignals;
import dev.chestnut.core.rank.Signal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The signals of the values in one list of candidates.
 *
 * @param added whether its question was added to a task's own
 * @param inexact whether the weights decide its best score, as they don't when a value is the query but for its marks
 */
record Example(Kind kind, boolean added, boolean inexact, List<float[]> right, List<float[]> wrong) {
    /** Most candidates are hopeless and teach nothing. The best few by each of these are kept, and a few by lot. */
    private static final List<Map.Entry<Signal, Integer>> KEPT = List.of(
            Map.entry(Signal.BOTH_COVERED, 6),
            Map.entry(Signal.COSINE, 6),
            Map.entry(Signal.RARE_TRIGRAMS_OF_QUERY, 3),
            Map.entry(Signal.SPELLING, 3),
            Map.entry(Signal.VALUE_FRONT_COVERED, 3),
            Map.entry(Signal.QUERY_COVERED, 3),
            Map.entry(Signal.SOUND, 2));

    private static final int KEPT_BY_LOT = 2;
    private static final int MAX_RIGHT = 4;

    enum Kind {
        /** What search would score. */
        STORED(1),
        /**
         * The same, had the right answers never been stored. It weighs a little less, since a table that lacks half the
         * answers also lacks some of each one's near twins.
         */
        REMOVED(0.85),
        /** The other values, for a query that is itself one. None is right, so many would make every score too low. */
        LEFT_OUT(0.25),
        /** As in a table of only a few values, where nothing shows which words are common. */
        FEW(0.4);

        final double weight;

        Kind(double weight) {
            this.weight = weight;
        }
    }

    /** With only the values that are worth learning from. */
    static Example of(Kind kind, boolean added, Measurements evidence, IntPredicate isRight, Random random) {
        List<Integer> wrong = IntStream.range(0, evidence.size())
                .filter(isRight.negate())
                .boxed()
                .toList();
        Set<Integer> kept = new TreeSet<>();
        KEPT.forEach(best -> wrong.stream()
                .sorted(Comparator.comparingDouble(text -> -best.getKey().in(evidence.signals(text))))
                .limit(best.getValue())
                .forEach(kept::add));
        for (int i = 0; i < KEPT_BY_LOT && !wrong.isEmpty(); i++) {
            kept.add(wrong.get(random.nextInt(wrong.size())));
        }
        return new Example(
                kind,
                added,
                IntStream.range(0, evidence.size()).allMatch(evidence::isInexact),
                IntStream.range(0, evidence.size())
                        .filter(isRight)
                        .limit(MAX_RIGHT)
                        .mapToObj(text -> RivalSignals.measure(evidence, text))
                        .toList(),
                kept.stream().map(text -> RivalSignals.measure(evidence, text)).toList());
    }

    int size() {
        return right.size() + wrong.size();
    }

    /** With just the one value that is picked. */
    Example only(ToIntFunction<List<float[]>> pick) {
        List<float[]> rows = Stream.concat(right.stream(), wrong.stream()).toList();
        int picked = pick.applyAsInt(rows);
        List<float[]> one = List.of(rows.get(picked));
        boolean isRight = picked < right.size();
        return new Example(kind, added, inexact, isRight ? one : List.of(), isRight ? List.of() : one);
    }
}
