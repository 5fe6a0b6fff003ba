package dev.chestnut.core.link;

import java.util.Arrays;
import java.util.List;

/**
 * The coefficients that turn a pair's terms into log-odds.
 *
 * <p>Fellegi and Sunter add up the fields' evidence as it is, which is right only when the fields are independent and a
 * wrong candidate is a row taken at random. Real rivals are siblings and neighbours. So the evidence is discounted, and
 * blended with the {@link RowSignal}s.
 *
 * <p>The terms are: 1, the logarithms of the chance of a row taken at random and of the usual number of partners, how many siblings a disputed pair
 * is among, each signal, and then each field's evidence for and its
 * evidence against.
 */
final class Blend {
    static final int CONSTANT = 0;
    static final int CHANCE = 1;
    static final int PARTNERS = 2;
    static final int DISPUTE = 3;
    static final int SIGNALS = 4;
    static final int FIELDS = SIGNALS + RowSignal.ALL.size();

    /** The size of a blend in which all fields share their two coefficients, as the bundled ones do. */
    private static final int SHARED = FIELDS + 2;

    private Blend() {}

    static int size(int fields) {
        return FIELDS + 2 * fields;
    }

    /** Gives every field the two shared coefficients. */
    static double[] spread(List<Double> shared, int fields) {
        double[] coefficients = new double[size(fields)];
        Arrays.setAll(coefficients, i -> shared.get(i < FIELDS ? i : FIELDS + (i - FIELDS) % 2));
        return coefficients;
    }

    /** Adds up the fields' terms, for a blend with shared coefficients. */
    static double[] gather(double[] terms) {
        double[] gathered = Arrays.copyOf(terms, SHARED);
        for (int i = SHARED; i < terms.length; i++) {
            gathered[FIELDS + (i - FIELDS) % 2] += terms[i];
        }
        return gathered;
    }
}
