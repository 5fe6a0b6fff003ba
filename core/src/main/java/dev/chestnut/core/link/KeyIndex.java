package dev.chestnut.core.link;

import java.util.Arrays;
import java.util.List;

/**
 * Finds the stored rows that share the most and the rarest {@linkplain RowKeys keys} with a row.
 *
 * <p>A search reads its rarest keys first and stops at a fixed number of rows, so its cost doesn't grow with the table,
 * and a value that most rows share costs nothing. Keys are not kept, only their slots in a hash table: two that share a
 * slot merely add a candidate.
 */
final class KeyIndex {
    /** Of a key that more rows have, only this many are filed. It is used only by a row that has nothing rarer. */
    private static final int MOST_ROWS_OF_A_KEY = 400;

    private static final int ROWS_READ_FOR_A_KEY = 15;
    private static final int FEWEST_ROWS_READ = 600;
    private static final int FEWEST_SLOTS = 1 << 12;
    private static final int MOST_SLOTS = 1 << 24;
    private static final int SLOTS_OF_A_CELL = 32;

    private final List<FieldKind> kinds;
    private final Rows stored;

    /** How many rows have each slot's keys. */
    private final int[] counts;

    /** The same before any pairs were filed, which is what decides a row's pairs. */
    private final int[] singleCounts;

    private final int[] starts;
    private final int[] postings;

    /** Divides each row's score, so that a long row doesn't win by its length. */
    private final float[] lengths;

    /** @param filed the rows to file, in the order that decides between equal candidates */
    KeyIndex(List<FieldKind> kinds, Rows stored, int[] filed) {
        this.kinds = kinds;
        this.stored = stored;
        int slots = Integer.highestOneBit(
                Math.clamp((long) SLOTS_OF_A_CELL * kinds.size() * (filed.length + 2000), FEWEST_SLOTS, MOST_SLOTS));
        singleCounts = new int[slots];
        lengths = new float[stored.size()];
        RowKeys keys = new RowKeys(kinds);
        int[] lastRow = new int[slots];
        for (int row : filed) {
            keys.read(stored, row);
            lengths[row] = (float) Math.pow(keys.size + 1, 0.35);
            count(keys, 0, row, lastRow, singleCounts);
        }
        counts = singleCounts.clone();
        Arrays.fill(lastRow, 0);
        for (int row : filed) {
            keys.read(stored, row);
            int singles = keys.size;
            keys.addPairs(this::rowsWithKey);
            count(keys, singles, row, lastRow, counts);
        }
        starts = new int[slots + 1];
        for (int slot = 0; slot < slots; slot++) {
            starts[slot + 1] = starts[slot] + Math.min(counts[slot], MOST_ROWS_OF_A_KEY);
        }
        postings = new int[starts[slots]];
        Arrays.fill(postings, -1);
        int[] next = lastRow;
        System.arraycopy(starts, 0, next, 0, slots);
        for (int row : filed) {
            keys.read(stored, row);
            keys.addPairs(this::rowsWithKey);
            for (int i = 0; i < keys.size; i++) {
                int slot = slot(keys.keys[i]);
                if (next[slot] < starts[slot + 1] && (next[slot] == starts[slot] || postings[next[slot] - 1] != row)) {
                    postings[next[slot]++] = row;
                }
            }
        }
    }

    private void count(RowKeys keys, int from, int row, int[] lastRow, int[] into) {
        for (int i = from; i < keys.size; i++) {
            int slot = slot(keys.keys[i]);
            if (lastRow[slot] != row + 1) {
                lastRow[slot] = row + 1;
                into[slot]++;
            }
        }
    }

    private int slot(int key) {
        return key & (singleCounts.length - 1);
    }

    private int rowsWithKey(int key) {
        return singleCounts[slot(key)];
    }

    long bytes() {
        return (long) Integer.BYTES * (3L * counts.length + postings.length + lengths.length);
    }

    Search search() {
        return new Search();
    }

    /** For one thread. */
    final class Search {
        private final RowKeys keys = new RowKeys(kinds);
        private final float[] scores = new float[stored.size()];
        private int[] touched = new int[1024];
        private int touchedCount;

        /** Up to {@code most} stored rows of the row's block, likeliest first. */
        int[] candidates(Rows rows, int row, int most) {
            if (rows.blocks()[row] == Rows.NO_BLOCK) {
                return new int[0];
            }
            keys.read(rows, row);
            keys.addPairs(KeyIndex.this::rowsWithKey);
            int budget = Math.max(FEWEST_ROWS_READ, ROWS_READ_FOR_A_KEY * keys.size);
            int lastSlot = -1;
            for (long entry : rarestFirst()) {
                int key = (int) entry & 0xFFFF;
                int slot = slot(keys.keys[key]);
                int count = counts[slot];
                if (touchedCount >= most && (count > budget || count > MOST_ROWS_OF_A_KEY)) {
                    break;
                }
                if (slot != lastSlot) {
                    budget -= count;
                    credit(slot, keys.strengths[key] * (float) Math.log(1 + (double) scores.length / count));
                }
                lastSlot = slot;
            }
            return best(rows.blocks()[row], most);
        }

        /** Each holds a key's count, a part of its slot so that repeats lie together, and its place among the keys. */
        private long[] rarestFirst() {
            long[] order = new long[Math.min(keys.size, 0xFFFF)];
            int used = 0;
            for (int key = 0; key < order.length; key++) {
                int slot = slot(keys.keys[key]);
                if (counts[slot] > 0) {
                    order[used++] = (long) counts[slot] << 32 | (slot & 0xFFFFL) << 16 | key;
                }
            }
            long[] present = Arrays.copyOf(order, used);
            Arrays.sort(present);
            return present;
        }

        private void credit(int slot, float weight) {
            if (touchedCount + MOST_ROWS_OF_A_KEY > touched.length) {
                touched = Arrays.copyOf(touched, 2 * touched.length);
            }
            for (int at = starts[slot]; at < starts[slot + 1] && postings[at] >= 0; at++) {
                int row = postings[at];
                if (scores[row] == 0) {
                    touched[touchedCount++] = row;
                }
                scores[row] += weight;
            }
        }

        private int[] best(int block, int most) {
            int[] best = new int[most];
            float[] bestScores = new float[most];
            int found = 0;
            for (int i = 0; i < touchedCount; i++) {
                int row = touched[i];
                float score = scores[row] / lengths[row];
                scores[row] = 0;
                if ((found < most || score > bestScores[most - 1]) && stored.blocks()[row] == block) {
                    int at = found < most ? found++ : most - 1;
                    for (; at > 0 && bestScores[at - 1] < score; at--) {
                        best[at] = best[at - 1];
                        bestScores[at] = bestScores[at - 1];
                    }
                    best[at] = row;
                    bestScores[at] = score;
                }
            }
            touchedCount = 0;
            return Arrays.copyOf(best, found);
        }
    }
}
