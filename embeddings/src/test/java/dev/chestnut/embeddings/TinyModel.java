package dev.chestnut.embeddings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** A real ONNX model small enough to check by hand: it looks each word up in a table of two-number vectors. */
final class TinyModel {
    static final String TOKENIZER = """
            {"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "Whitespace"},
             "model": {"type": "WordLevel", "unk_token": "?", "vocab": {"?": 0, "oak": 1, "ash": 2, "chestnut": 3}}}
            """;

    private static final float[] TABLE = {1, 1, 3, 0, 0, 4, 2, 1};
    private static final int FLOAT = 1;
    private static final int INT64 = 7;

    private TinyModel() {}

    static byte[] graph() {
        return graph("last_hidden_state");
    }

    static byte[] graph(String output) {
        return model(output, node("Gather", output, "table", "input_ids"));
    }

    /** Adds the whole batch's mean to every number, so a text's vector depends on the others, as with quantizing. */
    static byte[] batchSensitiveGraph() {
        return model(
                "out",
                node("Gather", "words", "table", "input_ids"),
                node("ReduceMean", "mean", "words"),
                node("Add", "out", "words", "mean"));
    }

    /** A graph whose table lies in another file, which must hold {@link #weights}. */
    static byte[] graphWithWeightsIn(String location) {
        byte[] elsewhere = Bytes.concat(message(13, text(1, "location"), text(2, location)), number(14, 1));
        return model("out", elsewhere, List.of(node("Gather", "out", "table", "input_ids")));
    }

    static byte[] weights() {
        return Onnx.bytesOf(TABLE);
    }

    static Path write(Path folder, byte[] graph) throws IOException {
        Files.createDirectories(folder);
        Files.write(folder.resolve("model.onnx"), graph);
        Files.writeString(folder.resolve("tokenizer.json"), TOKENIZER);
        return folder;
    }

    // The numbers below are the field numbers of onnx.proto.

    private static byte[] model(String output, byte[]... nodes) {
        return model(output, message(9, weights()), List.of(nodes));
    }

    private static byte[] model(String output, byte[] weights, List<byte[]> nodes) {
        byte[] table = message(5, number(1, 4), number(1, 2), number(2, FLOAT), text(8, "table"), weights);
        byte[] graph = message(
                7,
                Bytes.concat(nodes.toArray(byte[][]::new)),
                text(2, "tiny"),
                table,
                tensor(11, "input_ids", INT64),
                tensor(12, output, FLOAT));
        return Bytes.concat(number(1, 8), graph, message(8, number(2, 13)));
    }

    private static byte[] node(String operator, String output, String... inputs) {
        byte[][] named = Arrays.stream(inputs).map(input -> text(1, input)).toArray(byte[][]::new);
        return message(1, Bytes.concat(named), text(2, output), text(4, operator));
    }

    private static byte[] tensor(int field, String name, int type) {
        return message(field, text(1, name), message(2, message(1, number(1, type))));
    }

    private static byte[] text(int field, String text) {
        return message(field, text.getBytes(UTF_8));
    }

    private static byte[] message(int field, byte[]... parts) {
        byte[] body = Bytes.concat(parts);
        return Bytes.concat(varint(field * 8 + 2), varint(body.length), body);
    }

    private static byte[] number(int field, int value) {
        return Bytes.concat(varint(field * 8), varint(value));
    }

    private static byte[] varint(int value) {
        return value < 128
                ? new byte[] {(byte) value}
                : Bytes.concat(new byte[] {(byte) (value | 128)}, varint(value >> 7));
    }
}
