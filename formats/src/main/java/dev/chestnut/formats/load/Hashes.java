package dev.chestnut.formats.load;

import dev.chestnut.core.read.MemoryBudget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;

/** A multiset of the hashes of a load's rows or keys, at 16 bytes each, from which they are taken one by one. */
final class Hashes {
    private static final int BYTES_WHILE_BUILT = 24;

    private final long[] sorted;

    /** By the first place of each hash: how many are taken, and in which round that was counted. */
    private final int[] taken;

    private final int[] rounds;
    private final BitSet everTaken = new BitSet();
    private int round;

    Hashes(LongStream hashes) {
        this.sorted = hashes.toArray();
        MemoryBudget.current().expect((long) BYTES_WHILE_BUILT * sorted.length);
        Arrays.sort(sorted);
        this.taken = new int[sorted.length];
        this.rounds = new int[sorted.length];
    }

    static long of(String text) {
        return RepeatedKeys.hash(List.of(text));
    }

    boolean contains(long hash) {
        return Arrays.binarySearch(sorted, hash) >= 0;
    }

    /** Takes one, and returns how many of that hash are taken now, or 0 if none was left. */
    int take(long hash) {
        int first = firstPlace(hash);
        if (!isLeft(first, hash)) {
            return 0;
        }
        everTaken.set(first);
        return ++taken[first];
    }

    /** How many different hashes have been taken, whether or not they were put back. */
    int distinctTaken() {
        return everTaken.cardinality();
    }

    int size() {
        return sorted.length;
    }

    PrimitiveIterator.OfLong iterator() {
        return Arrays.stream(sorted).iterator();
    }

    /** Takes one, and says whether it was the last of that hash. */
    boolean takeLast(long hash) {
        return take(hash) > 0 && !isLeft(firstPlace(hash), hash);
    }

    void putAllBack() {
        round++;
    }

    private boolean isLeft(int first, long hash) {
        if (first == sorted.length) {
            return false;
        }
        if (rounds[first] != round) {
            rounds[first] = round;
            taken[first] = 0;
        }
        int next = first + taken[first];
        return next < sorted.length && sorted[first] == hash && sorted[next] == hash;
    }

    private int firstPlace(long hash) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < hash) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
