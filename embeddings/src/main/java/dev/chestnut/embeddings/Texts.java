package dev.chestnut.embeddings;

import static java.nio.charset.StandardCharsets.UTF_8;

/** What every kind of model does to texts on the way in and to vectors on the way out. */
final class Texts {
    private Texts() {}

    /** A text's first characters, with no half of a surrogate pair, which neither JNI nor JSON can carry. */
    static String head(String text, int length) {
        String stripped = text.strip();
        return new String(
                stripped.substring(0, Math.min(length, stripped.length())).getBytes(UTF_8), UTF_8);
    }

    /** Scales a vector, in place, to length 1. */
    static float[] normalize(String model, float[] vector) {
        double squares = 0;
        for (float component : vector) {
            squares += (double) component * component;
        }
        if (squares == 0 || !Double.isFinite(squares)) {
            throw Unavailable.because(model, "it gave a vector that is all zeros or not finite");
        }
        double length = Math.sqrt(squares);
        for (int i = 0; i < vector.length; i++) {
            vector[i] = (float) (vector[i] / length);
        }
        return vector;
    }
}
