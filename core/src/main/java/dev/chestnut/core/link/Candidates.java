package dev.chestnut.core.link;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** Finds and compares the candidates of one input row after another. For one thread. */
final class Candidates {
    static final int USUAL = 12;

    /** The least alike of so many shows how crowded a row's neighbourhood is. */
    static final int FEWEST = 4;

    private final KeyIndex.Search search;
    private final Comparer comparer;
    private final Rows inputs;
    private final boolean ownRows;

    Candidates(StoredRows stored, KeyIndex index, Rows inputs, LinkWeights weights) {
        this.search = index.search();
        this.comparer = new Comparer(stored, inputs, weights);
        this.inputs = inputs;
        this.ownRows = inputs.stored();
    }

    List<Pair> of(int input, int most) {
        return compare(input, search.candidates(inputs, input, ownRows ? most + 1 : most));
    }

    /** The candidates, and then those of some other rows that are not among them. */
    List<Pair> including(int input, int most, Collection<Integer> rows) {
        return compare(
                input,
                IntStream.concat(
                                Arrays.stream(search.candidates(inputs, input, most)),
                                rows.stream().mapToInt(row -> row))
                        .distinct()
                        .toArray());
    }

    List<Pair> compare(int input, int[] candidates) {
        List<Pair> pairs = Arrays.stream(candidates)
                .filter(row -> !ownRows || row != input)
                .mapToObj(row -> comparer.compare(input, row))
                .toList();
        double crowd = ownRows || pairs.size() < FEWEST
                ? 0
                : pairs.stream()
                        .limit(FEWEST)
                        .mapToDouble(pair -> pair.signal(RowSignal.TRIGRAMS))
                        .min()
                        .orElseThrow();
        pairs.forEach(pair -> pair.set(RowSignal.CROWD, crowd));
        return pairs;
    }

    Pair compare(int input, int stored) {
        return comparer.compare(input, stored);
    }
}
