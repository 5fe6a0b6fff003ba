package dev.chestnut.local.lucene;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.VectorUtil;
import org.apache.lucene.util.quantization.OptimizedScalarQuantizer.QuantizationResult;
import org.apache.lucene.util.quantization.QuantizedByteVectorValues;

/**
 * The one-bit forms of a segment's vectors, copied to the heap to be scanned. Each number of a vector is roughly the
 * centre's, plus the vector's low, plus its span if the bit is set.
 *
 * <p>This takes two fifths off a search, compared with Lucene's own scan of the same bits through {@code
 * searchNearestVectors}. Among 100,000 rows with random vectors of 384 numbers, the median of 300 whole searches,
 * taking turns in one process, was 8.1 ms of CPU time against 13.9 ms, or against 11.9 ms with Java's vector module.
 */
final class Sketches {
    /** A query's numbers are rounded to a sign and up to three steps, of this share of their mean size each. */
    private static final float STEP = 0.7f;

    private final float[] centre;
    private final int words;
    private final long[] bits;
    private final int[] docs;
    private final float[] lows;
    private final float[] spans;
    private final float[] centreProducts;

    Sketches(QuantizedByteVectorValues vectors) throws IOException {
        int count = vectors.size();
        centre = vectors.getCentroid();
        words = Math.ceilDiv(centre.length, Long.SIZE);
        bits = new long[Math.multiplyExact(count, words)];
        docs = new int[count];
        lows = new float[count];
        spans = new float[count];
        centreProducts = new float[count];
        ByteBuffer padded = ByteBuffer.allocate(words * Long.BYTES);
        LongBuffer asWords = padded.asLongBuffer();
        for (int i = 0; i < count; i++) {
            padded.put(0, vectors.vectorValue(i));
            asWords.get(0, bits, i * words, words);
            QuantizationResult terms = vectors.getCorrectiveTerms(i);
            docs[i] = vectors.ordToDoc(i);
            lows[i] = terms.lowerInterval();
            spans[i] = terms.upperInterval() - terms.lowerInterval();
            centreProducts[i] = terms.additionalCorrection();
        }
    }

    /** Offers each live value with its dot product, roughly. */
    void scan(float[] target, LeafReaderContext leaf, TopHits best) {
        Bits live = leaf.reader().getLiveDocs();
        float shared = VectorUtil.dotProduct(target, centre) - VectorUtil.dotProduct(centre, centre);
        Rounded query = new Rounded(target);
        float bar = best.bar();
        for (int i = 0; i < docs.length; i++) {
            float score = shared + centreProducts[i] + lows[i] * query.sum + spans[i] * query.sumWhereSet(i * words);
            if (score > bar && (live == null || live.get(docs[i]))) {
                best.offer(leaf.docBase + docs[i], score);
                bar = best.bar();
            }
        }
    }

    /** A query, less the centre, as three bits for each number. They lie as Lucene's do, from the highest down. */
    private final class Rounded {
        private final long[] positive = new long[words];
        private final long[] ones = new long[words];
        private final long[] twos = new long[words];
        private final float step;
        private int positiveSteps;
        private float sum;

        Rounded(float[] target) {
            float size = 0;
            for (int i = 0; i < target.length; i++) {
                size += Math.abs(target[i] - centre[i]);
            }
            step = STEP * size / target.length;
            for (int i = 0; i < target.length; i++) {
                float number = target[i] - centre[i];
                int steps = Math.min(3, Math.round(Math.abs(number) / step));
                long bit = Long.MIN_VALUE >>> (i % Long.SIZE);
                positive[i / Long.SIZE] |= number > 0 ? bit : 0;
                ones[i / Long.SIZE] |= (steps & 1) == 0 ? 0 : bit;
                twos[i / Long.SIZE] |= (steps & 2) == 0 ? 0 : bit;
                positiveSteps += number > 0 ? steps : 0;
                sum += Math.copySign(steps * step, number);
            }
        }

        /** The sum of its numbers where a sketch has a bit. Each bit that differs from a sign takes that number's size. */
        float sumWhereSet(int sketch) {
            int steps = positiveSteps;
            for (int word = 0; word < positive.length; word++) {
                long differing = bits[sketch + word] ^ positive[word];
                steps -= Long.bitCount(differing & ones[word]) + 2 * Long.bitCount(differing & twos[word]);
            }
            return steps * step;
        }
    }
}
