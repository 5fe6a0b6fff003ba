package dev.chestnut.core.candidate;

import com.google.common.collect.Comparators;
import com.google.common.primitives.ImmutableIntArray;
import dev.chestnut.core.rank.Terms;
import dev.chestnut.core.table.IndexValue;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Picks, from values in memory, those spelled most like a text: far cheaper than ranking them all. */
final class TermPostings {
    private final List<IndexValue> values;
    private final Map<String, ImmutableIntArray> holders = new HashMap<>();
    private final float[] lengths;

    /** @param wanted the terms that may be asked for. Leaving the others out saves most of the time and memory */
    TermPostings(List<IndexValue> values, Predicate<String> wanted) {
        this.values = values;
        this.lengths = new float[values.size()];
        Map<String, ImmutableIntArray.Builder> growing = new HashMap<>();
        for (int i = 0; i < lengths.length; i++) {
            List<String> terms = Terms.of(values.get(i).text());
            lengths[i] = (float) Math.sqrt(terms.size());
            for (String term : terms) {
                if (wanted.test(term)) {
                    growing.computeIfAbsent(term, unseen -> ImmutableIntArray.builder(1))
                            .add(i);
                }
            }
        }
        growing.forEach((term, positions) -> holders.put(term, positions.build()));
    }

    /** The values that have most of the terms, where rare terms count for more and long values for less. */
    List<IndexValue> closest(List<String> terms, int limit) {
        float[] shared = new float[lengths.length];
        for (String term : terms) {
            ImmutableIntArray positions = holders.get(term);
            if (positions != null) {
                float rarity = (float) Math.log1p((double) lengths.length / positions.length());
                positions.forEach(i -> shared[i] += rarity / lengths[i]);
            }
        }
        Comparator<Integer> closestFirst =
                Comparator.<Integer>comparingDouble(i -> -shared[i]).thenComparingInt(i -> i);
        return IntStream.range(0, shared.length)
                .filter(i -> shared[i] > 0)
                .boxed()
                .collect(Comparators.least(limit, closestFirst))
                .stream()
                .map(values::get)
                .toList();
    }
}
