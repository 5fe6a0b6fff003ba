package dev.chestnut.core.spi;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.spi.VectorIndex.Entry;
import dev.chestnut.core.table.VectorSpace;
import java.util.List;

/** What every {@link VectorIndex} refuses, in the same words. */
public final class VectorChecks {
    public static final int MAX_DIMENSION = 4096;

    private VectorChecks() {}

    /** The size of one or more vectors that can be stored together. */
    public static int sharedDimension(VectorSpace space, List<Entry> entries) {
        int dimension = entries.getFirst().vector().length;
        if (dimension > MAX_DIMENSION) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The model %s makes vectors of %s numbers, and the most that can be stored is %s. Choose a smaller model."
                            .formatted(space.model(), dimension, MAX_DIMENSION));
        }
        for (Entry entry : entries) {
            checkSize(space, entry.vector().length, dimension);
            checkedLength(entry.vector());
        }
        return dimension;
    }

    public static void checkSize(VectorSpace space, int given, int stored) {
        if (given != stored) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "A vector of %s numbers doesn't fit \"%s\", whose vectors have %s. Make it with the model %s."
                            .formatted(given, space.table().schema(), stored, space.model()));
        }
    }

    private static double checkedLength(float[] vector) {
        double squares = 0;
        for (float component : vector) {
            squares += (double) component * component;
        }
        if (squares == 0 || !Double.isFinite(squares)) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST, "A vector must hold finite numbers, and not only zeros.");
        }
        return Math.sqrt(squares);
    }

    /** The same direction, with length 1. */
    public static float[] unit(float[] vector) {
        double length = checkedLength(vector);
        float[] unit = new float[vector.length];
        for (int i = 0; i < unit.length; i++) {
            unit[i] = (float) (vector[i] / length);
        }
        return unit;
    }
}
