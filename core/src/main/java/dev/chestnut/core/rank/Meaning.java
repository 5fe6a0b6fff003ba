package dev.chestnut.core.rank;

import dev.chestnut.core.port.Embedder;
import dev.chestnut.core.table.VectorSpace;
import java.util.List;

/**
 * A query's vector.
 *
 * @param background the cosine that its model gives to unrelated texts
 */
record Meaning(VectorSpace space, float[] vector, float background) {
    /** About what the default model gives to the {@link #UNRELATED} texts. */
    static final float USUAL_BACKGROUND = 0.1f;

    private static final List<String> UNRELATED = List.of(
            "copper kettle",
            "Harbour Road 12",
            "violin teacher",
            "Maria Okafor",
            "quarterly tax return",
            "glacier",
            "wireless keyboard",
            "lentil soup");

    /** Some models give 0.1 to texts that have nothing in common, and others 0.8. */
    static float backgroundOf(Embedder model) {
        List<float[]> vectors = model.embed(UNRELATED);
        float sum = 0;
        int pairs = 0;
        for (int i = 0; i < vectors.size(); i++) {
            for (int j = 0; j < i; j++, pairs++) {
                sum += dot(vectors.get(i), vectors.get(j));
            }
        }
        return Math.min(sum / pairs, 0.95f);
    }

    /** The cosine, moved to the scale of the default model. */
    float similarityTo(float[] other) {
        return 1 - (1 - dot(vector, other)) * (1 - USUAL_BACKGROUND) / (1 - background);
    }

    private static float dot(float[] a, float[] b) {
        float sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
