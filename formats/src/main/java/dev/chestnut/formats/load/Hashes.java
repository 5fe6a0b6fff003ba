package dev.chestnut.formats.load;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** A multiset of the hashes of a load's rows or keys, at 16 bytes each, from which they are taken one by one. */
final class Hashes {
    private final long[] sorted;

    /** By the first place of each hash: how many are taken, and in which round that was counted. */
    private final int[] taken;

    private final int[] rounds;
    private int round;

    Hashes(LongStream hashes) {
        this.sorted = hashes.toArray();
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
        return isLeft(first, hash) ? ++taken[first] : 0;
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
