package dev.chestnut.bench.train;

import dev.chestnut.core.rank.Signal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * The signals of the values in one list of candidates.
 *
 * @param added whether its question was added to a task's own
 */
record Example(Kind kind, boolean added, List<float[]> right, List<float[]> wrong) {
    /** Most candidates are hopeless and teach nothing. The best few by each of these are kept, and a few by lot. */
    private static final List<Map.Entry<Signal, Integer>> KEPT = List.of(
            Map.entry(Signal.BOTH_COVERED, 6),
            Map.entry(Signal.COSINE, 6),
            Map.entry(Signal.RARE_TRIGRAMS_OF_QUERY, 3),
            Map.entry(Signal.SPELLING, 3),
            Map.entry(Signal.VALUE_FRONT_COVERED, 2));

    private static final int KEPT_BY_LOT = 2;
    private static final int MAX_RIGHT = 4;

    enum Kind {
        /** What search would score. */
        STORED(1),
        /** The same, had the right answers never been stored. */
        REMOVED(1),
        /** As in a table of only a few values, where nothing shows which words are common. */
        FEW(0.5);

        final double weight;

        Kind(double weight) {
            this.weight = weight;
        }
    }

    /** With only the values that are worth learning from. */
    Example thinned(Random random) {
        Set<Integer> kept = new TreeSet<>();
        KEPT.forEach(best -> IntStream.range(0, wrong.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -best.getKey().in(wrong.get(i))))
                .limit(best.getValue())
                .forEach(kept::add));
        for (int i = 0; i < KEPT_BY_LOT && !wrong.isEmpty(); i++) {
            kept.add(random.nextInt(wrong.size()));
        }
        return new Example(
                kind,
                added,
                right.stream().limit(MAX_RIGHT).toList(),
                kept.stream().map(wrong::get).toList());
    }
}
