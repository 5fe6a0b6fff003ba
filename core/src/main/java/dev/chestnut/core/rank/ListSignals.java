package dev.chestnut.core.rank;

import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Measures how each value stands among the others of its list. */
final class ListSignals {
    /** Each signal that says how far a value is behind the best, and what it is behind in. */
    private static final Map<Signal, Signal> LAGS = Map.of(
            Signal.LAG_IN_COSINE, Signal.COSINE,
            Signal.LAG_IN_CENTRED_COSINE, Signal.CENTRED_COSINE,
            Signal.LAG_IN_BOTH_COVERED, Signal.BOTH_COVERED,
            Signal.LAG_IN_QUERY_COVERED, Signal.QUERY_COVERED,
            Signal.LAG_IN_RARE_TRIGRAMS, Signal.RARE_TRIGRAMS_OF_QUERY,
            Signal.LAG_IN_SPELLING, Signal.SPELLING);

    private ListSignals() {}

    /** @param list each value's signals, with all filled in that don't depend on the others */
    static void measure(List<float[]> list) {
        LAGS.forEach((lag, signal) -> {
            float best = best(list, signal);
            list.forEach(signals -> lag.set(signals, best - signal.in(signals)));
        });
        float bestCosine = best(list, Signal.COSINE);
        float bestCovered = best(list, Signal.BOTH_COVERED);
        float stranger = best(
                list.stream()
                        .filter(signals -> Signal.BOTH_COVERED.in(signals) == 0)
                        .toList(),
                Signal.COSINE);
        double[] lags = list.stream()
                .mapToDouble(Signal.LAG_IN_COSINE::in)
                .sorted()
                .distinct()
                .toArray();
        for (float[] signals : list) {
            Signal.BEST_COSINE.set(signals, bestCosine);
            Signal.BEST_COVERED.set(signals, bestCovered);
            Signal.BEST_COSINE_WITHOUT_LINKS.set(signals, stranger);
            Signal.PLACE_BY_COSINE.set(signals, Arrays.binarySearch(lags, Signal.LAG_IN_COSINE.in(signals)));
        }
    }

    /** The sum of a value's lags: a fair order in itself, which the learned one starts from. */
    static float lag(float[] signals) {
        float sum = 0;
        for (int i = Signal.LAG_IN_COSINE.position(); i <= Signal.LAG_IN_SPELLING.position(); i++) {
            sum += signals[i];
        }
        return sum;
    }

    private static float best(List<float[]> list, Signal signal) {
        float best = 0;
        for (float[] signals : list) {
            best = Math.max(best, signal.in(signals));
        }
        return best;
    }
}
