package dev.chestnut.core.rank;

import com.google.common.io.Resources;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.StringJoiner;

/**
 * What training learns.
 *
 * @param model the embedding model that it was trained with
 * @param withModel for a pair that has a cosine
 * @param spellingOnly for a pair that has none
 */
public record Weights(String model, Forests withModel, Forests spellingOnly) {

    /**
     * @param order adds to a value's standing, of which only differences within a list mean anything
     * @param fit gives the log-odds that a value, taken alone, is the one meant
     * @param chance gives the log-odds that the value which comes first is
     */
    public record Forests(Forest order, Forest fit, Forest chance) {
        static Forests read(ByteBuffer in) {
            return new Forests(Forest.read(in), Forest.read(in), Forest.read(in));
        }
    }

    static Weights bundled() {
        try {
            return read(Resources.toByteArray(Resources.getResource(Weights.class, "weights.bin")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Weights read(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        if (!text(in).equals(signalNames())) {
            throw new IllegalStateException("The weights are for other signals. Run \"scripts/bench train\".");
        }
        return new Weights(text(in), Forests.read(in), Forests.read(in));
    }

    public void write(OutputStream stream) throws IOException {
        DataOutputStream out = new DataOutputStream(stream);
        for (String text : new String[] {signalNames(), model}) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        }
        for (Forests forests : List.of(withModel, spellingOnly)) {
            forests.order().write(out);
            forests.fit().write(out);
            forests.chance().write(out);
        }
        out.flush();
    }

    private static String signalNames() {
        StringJoiner names = new StringJoiner(" ");
        for (Signal signal : Signal.values()) {
            names.add(signal.name());
        }
        return names.toString();
    }

    private static String text(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
