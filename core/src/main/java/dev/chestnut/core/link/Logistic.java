package dev.chestnut.core.link;

import java.util.List;

/** Logistic regression by Newton's method, for a few dozen terms, with a normal prior and labels that may be fractions. */
public final class Logistic {
    /** A pair that the fit is already surer of than this moves nothing. */
    private static final double SETTLED = 1e-4;

    /** Keeps a step from overshooting where the labels part cleanly. */
    private static final double MOST_CHANGE = 3;

    /** @param weight how many cases it stands for */
    public record Case(double[] terms, double label, double weight) {}

    private Logistic() {}

    static double dot(double[] coefficients, double[] terms) {
        double sum = 0;
        for (int i = 0; i < terms.length; i++) {
            sum += coefficients[i] * terms[i];
        }
        return sum;
    }

    static double chance(double logOdds) {
        return 1 / (1 + Math.exp(-logOdds));
    }

    /**
     * One step from {@code start} toward the likeliest coefficients.
     *
     * @param means of the prior
     * @param spreads its standard deviations
     */
    public static double[] step(List<Case> cases, double[] start, double[] means, double[] spreads) {
        int size = start.length;
        double[] gradient = new double[size];
        double[][] curvature = new double[size][size];
        for (Case each : cases) {
            double chance = chance(dot(start, each.terms()));
            double miss = each.label() - chance;
            if (Math.abs(miss) < SETTLED && chance * (1 - chance) < SETTLED) {
                continue;
            }
            double bend = each.weight() * Math.max(chance * (1 - chance), miss * miss / 4);
            for (int i = 0; i < size; i++) {
                double term = each.terms()[i];
                gradient[i] += each.weight() * miss * term;
                for (int j = 0; j <= i && term != 0; j++) {
                    curvature[i][j] += bend * term * each.terms()[j];
                }
            }
        }
        for (int i = 0; i < size; i++) {
            gradient[i] += (means[i] - start[i]) / (spreads[i] * spreads[i]);
            curvature[i][i] += 1 / (spreads[i] * spreads[i]);
        }
        double[] change = solve(curvature, gradient);
        double largest = 0;
        for (int i = 0; i < size; i++) {
            largest = Math.max(largest, Math.abs(change[i]));
        }
        double[] next = new double[size];
        for (int i = 0; i < size; i++) {
            next[i] = start[i] + change[i] * Math.min(1, MOST_CHANGE / largest);
        }
        return next;
    }

    /** By Cholesky's method, in place, from the lower half of a positive definite matrix. */
    private static double[] solve(double[][] matrix, double[] vector) {
        int size = vector.length;
        for (int i = 0; i < size; i++) {
            for (int j = 0; j <= i; j++) {
                for (int k = 0; k < j; k++) {
                    matrix[i][j] -= matrix[i][k] * matrix[j][k];
                }
                matrix[i][j] = i == j ? Math.sqrt(matrix[i][i]) : matrix[i][j] / matrix[j][j];
            }
            for (int k = 0; k < i; k++) {
                vector[i] -= matrix[i][k] * vector[k];
            }
            vector[i] /= matrix[i][i];
        }
        for (int i = size - 1; i >= 0; i--) {
            for (int k = i + 1; k < size; k++) {
                vector[i] -= matrix[k][i] * vector[k];
            }
            vector[i] /= matrix[i][i];
        }
        return vector;
    }
}
