package dev.chestnut.core.rank;

import dev.chestnut.core.spi.Embedder;
import dev.chestnut.core.table.VectorSpace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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

    /** How strongly the values that are nearest to the query draw the centre of a list towards them. */
    private static final float PULL = 5;

    private static final float CENTRING = 0.7f;

    /** The signals of one value that come from its vector. */
    record Nearness(float cosine, float centred, float typical) {
        /** For a value whose vector is still pending, or that fits by a synonym, so that it can stand among the rest. */
        static Nearness guessedFrom(float[] signals) {
            float alike = Math.max(Signal.BOTH_COVERED.in(signals), Signal.TRIGRAMS.in(signals));
            return new Nearness(alike, alike, alike / 2);
        }

        void putInto(float[] signals) {
            Signal.COSINE.set(signals, cosine);
            Signal.CENTRED_COSINE.set(signals, centred);
            Signal.TYPICAL_OF_LIST.set(signals, typical);
        }
    }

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

    /** How near each of some values is, given their vectors. */
    <K> Map<K, Nearness> compare(Map<K, float[]> values) {
        Map<K, Float> cosines = new HashMap<>();
        float[] centre = new float[vector.length];
        float total = 0;
        for (Map.Entry<K, float[]> value : values.entrySet()) {
            float[] other = value.getValue();
            float cosine = similarity(vector, other);
            cosines.put(value.getKey(), cosine);
            float weight = (float) StrictMath.exp(PULL * cosine);
            total += weight;
            for (int i = 0; i < centre.length; i++) {
                centre[i] += weight * other[i];
            }
        }
        for (int i = 0; i < centre.length; i++) {
            centre[i] /= total;
        }
        float queryAtCentre = similarity(vector, centre);
        float square = similarity(centre, centre);
        Map<K, Nearness> nearness = new HashMap<>();
        values.forEach((key, other) -> {
            float cosine = cosines.getOrDefault(key, 0f);
            float atCentre = similarity(other, centre);
            float lengths = centred(1, 2 * queryAtCentre, square) * centred(1, 2 * atCentre, square);
            float product = centred(cosine, queryAtCentre + atCentre, square);
            nearness.put(key, new Nearness(cosine, product / (float) Math.sqrt(Math.max(lengths, 1e-6f)), atCentre));
        });
        return nearness;
    }

    /** The product of two vectors after a share of the centre is taken from each. */
    private static float centred(float product, float sumOfProductsWithCentre, float squareOfCentre) {
        return product - CENTRING * sumOfProductsWithCentre + CENTRING * CENTRING * squareOfCentre;
    }

    /** The cosine, moved to the scale of the default model. */
    private float similarity(float[] a, float[] b) {
        return 1 - (1 - dot(a, b)) * (1 - USUAL_BACKGROUND) / (1 - background);
    }

    private static float dot(float[] a, float[] b) {
        float sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
