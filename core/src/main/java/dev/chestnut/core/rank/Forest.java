package dev.chestnut.core.rank;

import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Boosted decision trees over the {@link Signal}s.
 *
 * <p>Every tree is complete and laid out as a heap, so that walking it takes no branch that the processor must guess.
 *
 * @param signals for each tree's inner nodes in turn, the position of the signal that it tests
 * @param thresholds a signal below its node's threshold goes left
 * @param leaves each tree's, from left to right
 */
public record Forest(int depth, byte[] signals, float[] thresholds, float[] leaves) {

    /** No trees at all, which weigh everything as 0. */
    public static final Forest BARE = new Forest(0, new byte[0], new float[0], new float[0]);

    public Forest {
        int trees = leaves.length >> depth;
        if (signals.length != leaves.length - trees || thresholds.length != signals.length) {
            throw new IllegalArgumentException("The trees are not complete to depth " + depth);
        }
    }

    /** The sum of the trees for each set of signals. */
    public float[] weigh(List<float[]> measured) {
        float[][] rows = measured.toArray(new float[0][]);
        float[] sums = new float[rows.length];
        int[] nodes = new int[rows.length];
        int inner = (1 << depth) - 1;
        for (int tree = 0; tree < leaves.length >> depth; tree++) {
            int first = tree * inner;
            // All rows take a step together, so that their loads overlap.
            for (int level = 0; level < depth; level++) {
                for (int row = 0; row < rows.length; row++) {
                    int at = first + nodes[row];
                    int below = Float.floatToRawIntBits(rows[row][signals[at] & 0xFF] - thresholds[at]) >>> 31;
                    nodes[row] = 2 * nodes[row] + 2 - below;
                }
            }
            for (int row = 0; row < rows.length; row++) {
                sums[row] += leaves[(tree << depth) + nodes[row] - inner];
                nodes[row] = 0;
            }
        }
        return sums;
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(depth);
        out.writeInt(leaves.length >> depth);
        out.write(signals);
        for (float[] numbers : List.of(thresholds, leaves)) {
            for (float number : numbers) {
                out.writeFloat(number);
            }
        }
    }

    static Forest read(ByteBuffer in) {
        int depth = in.getInt();
        int trees = in.getInt();
        byte[] signals = new byte[(trees << depth) - trees];
        in.get(signals);
        return new Forest(depth, signals, floats(in, signals.length), floats(in, trees << depth));
    }

    private static float[] floats(ByteBuffer in, int count) {
        float[] numbers = new float[count];
        in.asFloatBuffer().get(numbers);
        in.position(in.position() + count * Float.BYTES);
        return numbers;
    }
}
