package dev.chestnut.core.review;

import dev.chestnut.api.Review;
import dev.chestnut.api.Verdict;
import java.util.List;
import java.util.stream.IntStream;

/** Counts items by score and verdict. */
final class Histogram {
    private final int[][] verdicts = new int[Item.BINS][Verdict.values().length];
    private final int[] acceptable = new int[Item.BINS];

    Histogram(List<Review.Bin> start) {
        for (int bin = 0; bin < start.size(); bin++) {
            Review.Verdicts counts = start.get(bin).verdicts();
            add(bin, Verdict.MATCHED, false, counts.matched());
            add(bin, Verdict.AMBIGUOUS, false, counts.ambiguous());
            add(bin, Verdict.NONE, false, counts.none());
            acceptable[bin] = start.get(bin).acceptable();
        }
    }

    @SuppressWarnings("EnumOrdinal") // The counts are never stored in this form.
    void add(int bin, Verdict verdict, boolean isAcceptable, int count) {
        verdicts[bin][verdict.ordinal()] += count;
        acceptable[bin] += isAcceptable ? count : 0;
    }

    List<Review.Bin> bins() {
        return IntStream.range(0, Item.BINS)
                .mapToObj(bin -> new Review.Bin(sum(bin, bin + 1), acceptable[bin]))
                .toList();
    }

    Review.Verdicts total() {
        return sum(0, Item.BINS);
    }

    private Review.Verdicts sum(int from, int to) {
        return new Review.Verdicts(
                sum(from, to, Verdict.MATCHED), sum(from, to, Verdict.AMBIGUOUS), sum(from, to, Verdict.NONE));
    }

    @SuppressWarnings("EnumOrdinal")
    private int sum(int from, int to, Verdict verdict) {
        return IntStream.range(from, to)
                .map(bin -> verdicts[bin][verdict.ordinal()])
                .sum();
    }
}
