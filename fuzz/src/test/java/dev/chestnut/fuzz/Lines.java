package dev.chestnut.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

/** An input whose first line says what to do with the rest. Inputs are text, so that seeds and findings can be read. */
public record Lines(String first, byte[] rest) {
    private static final int MOST = 12;

    public static Lines of(byte[] input) {
        int end = 0;
        while (end < input.length && input[end] != '\n') {
            end++;
        }
        return new Lines(
                new String(input, 0, end, UTF_8),
                Arrays.copyOfRange(input, Math.min(end + 1, input.length), input.length));
    }

    /** The first few lines that hold something. */
    static List<String> few(byte[] input) {
        return new String(input, UTF_8)
                .lines()
                .filter(line -> !line.isEmpty())
                .limit(MOST)
                .toList();
    }

    public String text() {
        return new String(rest, UTF_8);
    }
}
