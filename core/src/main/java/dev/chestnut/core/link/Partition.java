package dev.chestnut.core.link;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Rows in groups that can be joined, but never so that two rows which were decided apart share one. */
final class Partition {
    private final int[] parents;
    private final int[] sizes;
    private final double[] scores;
    private final BitSet decided = new BitSet();

    /** For a group's root, the rows that may not be in it. */
    private final Map<Integer, List<Integer>> barred = new HashMap<>();

    Partition(int rows) {
        parents = IntStream.range(0, rows).toArray();
        sizes = new int[rows];
        Arrays.fill(sizes, 1);
        scores = new double[rows];
        Arrays.fill(scores, 1);
    }

    /** False, and nothing changes, if the decisions made so far say otherwise. */
    boolean decide(int row, int other, boolean same) {
        if (same ? !join(row, other, 1) : root(row) == root(other)) {
            return false;
        }
        if (!same) {
            barred.computeIfAbsent(root(row), unseen -> new ArrayList<>()).add(other);
            barred.computeIfAbsent(root(other), unseen -> new ArrayList<>()).add(row);
        }
        decided.set(root(row));
        decided.set(root(other));
        return true;
    }

    /** Whether the rows are in one group afterwards. If they were before, its score stays. */
    @CanIgnoreReturnValue
    boolean join(int row, int other, double score) {
        if (areBarred(row, other)) {
            return false;
        }
        int kept = root(size(row) >= size(other) ? row : other);
        int gone = root(row) + root(other) - kept;
        if (kept != gone) {
            parents[gone] = kept;
            sizes[kept] += sizes[gone];
            scores[kept] = Math.min(score, Math.min(scores[kept], scores[gone]));
            decided.set(kept, decided.get(kept) || decided.get(gone));
            List<Integer> moved = barred.remove(gone);
            if (moved != null) {
                barred.computeIfAbsent(kept, unseen -> new ArrayList<>()).addAll(moved);
            }
        }
        return true;
    }

    boolean areBarred(int row, int other) {
        int root = root(other);
        return !barred.isEmpty()
                && barred.getOrDefault(root(row), List.of()).stream().anyMatch(each -> root(each) == root);
    }

    int root(int row) {
        int at = row;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }

    int size(int row) {
        return sizes[root(row)];
    }

    /** That of the weakest join of a row's group. */
    double score(int row) {
        return scores[root(row)];
    }

    boolean isDecided(int row) {
        return decided.get(root(row));
    }
}
