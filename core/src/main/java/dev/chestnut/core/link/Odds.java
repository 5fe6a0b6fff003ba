package dev.chestnut.core.link;

import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * An input row's candidates among the stored rows, and the odds of each before any rival is heard.
 *
 * @param doubted whether each has a difference that keeps it from being {@code matched}
 */
record Odds(int[] rows, float[] odds, boolean[] doubted) {
    int size() {
        return rows.length;
    }

    /** The first few, best first, and any others whose odds are at least {@code least}. */
    Odds best(int few, double least) {
        long hopeful = IntStream.range(0, size()).filter(i -> odds[i] >= least).count();
        int[] places = IntStream.range(0, size())
                .boxed()
                .sorted(Comparator.<Integer>comparingDouble(i -> -odds[i]).thenComparingInt(i -> rows[i]))
                .limit(Math.max(few, hopeful))
                .mapToInt(i -> i)
                .toArray();
        Odds best = new Odds(new int[places.length], new float[places.length], new boolean[places.length]);
        for (int i = 0; i < places.length; i++) {
            best.rows[i] = rows[places[i]];
            best.odds[i] = odds[places[i]];
            best.doubted[i] = doubted[places[i]];
        }
        return best;
    }
}
