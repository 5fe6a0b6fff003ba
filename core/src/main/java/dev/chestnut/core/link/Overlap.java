package dev.chestnut.core.link;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * The cosine of one row's weighted grams with those of each of many others, field by field and for the whole row. The
 * first row is held in a table by hash, so another costs one lookup for each of its grams. For one thread.
 */
final class Overlap {
    private static final int SLOT = Grams.TRIGRAM_SLOTS - 1;

    private final IntToDoubleFunction weights;
    private final double[] scales;
    private final int[] heldAt = new int[SLOT + 1];
    private final long[] heldIn = new long[SLOT + 1];
    private final float[] heldScales = new float[SLOT + 1];
    private final int[] seenAt = new int[SLOT + 1];
    private final double[] heldSquares;
    private double heldSquare;
    private double otherSquare;
    private double shared;

    /** These count up, so that the tables never need clearing. */
    private int held;

    private int otherRow;
    private int otherField;

    /** @param scales how much each field's grams count in the whole row */
    Overlap(double[] scales, IntToDoubleFunction weights) {
        this.scales = scales;
        this.weights = weights;
        this.heldSquares = new double[scales.length];
    }

    void holdRow() {
        held++;
        heldSquare = 0;
        Arrays.fill(heldSquares, 0);
    }

    void hold(int field, int[] grams, int count) {
        for (int i = 0; i < count; i++) {
            int slot = grams[i] & SLOT;
            double square = square(grams[i]);
            if (heldAt[slot] != held) {
                heldAt[slot] = held;
                heldIn[slot] = 0;
                heldScales[slot] = (float) scales[field];
                heldSquare += square * scales[field] * scales[field];
            }
            if ((heldIn[slot] & 1L << field) == 0) {
                heldIn[slot] |= 1L << field;
                heldSquares[field] += square;
            }
        }
    }

    boolean holds(int gram) {
        return heldAt[gram & SLOT] == held;
    }

    boolean otherHas(int gram) {
        return seenAt[gram & SLOT] > otherRow;
    }

    void startOther() {
        otherRow = otherField;
        otherSquare = 0;
        shared = 0;
    }

    /** Adds a field of the other row, and returns its cosine with the same field of the held row. */
    double add(int field, int[] grams, int count) {
        otherField++;
        double fieldSquare = 0;
        double fieldShared = 0;
        for (int i = 0; i < count; i++) {
            int slot = grams[i] & SLOT;
            int seen = seenAt[slot];
            if (seen != otherField) {
                seenAt[slot] = otherField;
                double square = square(grams[i]);
                boolean isHeld = heldAt[slot] == held;
                fieldSquare += square;
                fieldShared += isHeld && (heldIn[slot] & 1L << field) != 0 ? square : 0;
                if (seen <= otherRow) {
                    otherSquare += square * scales[field] * scales[field];
                    shared += isHeld ? square * scales[field] * heldScales[slot] : 0;
                }
            }
        }
        return share(fieldShared, Math.sqrt(fieldSquare * heldSquares[field]));
    }

    double cosine() {
        return share(shared, Math.sqrt(heldSquare * otherSquare));
    }

    double containment() {
        return share(shared, Math.min(heldSquare, otherSquare));
    }

    private double square(int gram) {
        double weight = weights.applyAsDouble(gram);
        return weight * weight;
    }

    private static double share(double part, double whole) {
        return part == 0 ? 0 : Math.min(1, part / whole);
    }
}
