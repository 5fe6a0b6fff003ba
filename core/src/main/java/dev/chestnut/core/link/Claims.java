package dev.chestnut.core.link;

import java.util.Arrays;

/**
 * Shares out probability among rivals. An input row is at most one stored row, so its candidates compete with each other
 * and with "none". One to one, the input rows that claim a stored row compete too.
 *
 * <p>That second case is solved by belief propagation, as Williams and Lau give it for tracking ("Approximate evaluation
 * of marginal association probabilities", 2014).
 */
final class Claims {
    private static final int ROUNDS = 12;

    /** However well a file has matched so far, this share of its rows may still have no partner. */
    private static final double LEAST_FREE = 0.1;

    private Claims() {}

    /**
     * The probability of each candidate of each input row.
     *
     * @param partners the share of the input rows that have one
     */
    static double[][] share(Odds[] inputs, double partners, boolean oneToOne, int storedRows) {
        // Odds are against the wrong candidates of all rows, and those of a row that has a partner lose to it anyway.
        double stake = 1 / free(partners) / (oneToOne ? free(partners * inputs.length / Math.max(1, storedRows)) : 1);
        return share(inputs, stake, oneToOne ? storedRows : 0);
    }

    private static double free(double taken) {
        return Math.max(LEAST_FREE, 1 - taken);
    }

    /**
     * @param stake multiplies all odds
     * @param contested how many stored rows there are if each can be claimed once, and otherwise 0
     */
    static double[][] share(Odds[] inputs, double stake, int contested) {
        double[][] bids = new double[inputs.length][];
        double[][] chances = new double[inputs.length][];
        Arrays.setAll(bids, input -> new double[contested == 0 ? 0 : inputs[input].size()]);
        Arrays.setAll(chances, input -> new double[inputs[input].size()]);
        double[] allBids = new double[contested];
        for (int round = contested == 0 ? ROUNDS : 0; round <= ROUNDS; round++) {
            double[] nextBids = new double[contested];
            for (int input = 0; input < inputs.length; input++) {
                int[] rows = inputs[input].rows();
                float[] odds = inputs[input].odds();
                double[] offers = chances[input];
                double all = 1;
                for (int i = 0; i < rows.length; i++) {
                    double rivals = contested == 0 ? 0 : Math.max(0, allBids[rows[i]] - bids[input][i]);
                    offers[i] = stake * odds[i] / (1 + rivals);
                    all += offers[i];
                }
                for (int i = 0; i < rows.length; i++) {
                    if (contested > 0) {
                        bids[input][i] = stake * odds[i] / Math.max(1, all - offers[i]);
                        nextBids[rows[i]] += bids[input][i];
                    }
                    offers[i] /= all;
                }
            }
            allBids = nextBids;
        }
        return chances;
    }
}
