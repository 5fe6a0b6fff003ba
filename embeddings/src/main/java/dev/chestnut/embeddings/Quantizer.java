package dev.chestnut.embeddings;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnsafeByteOperations;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Rewrites a transformer to multiply by its weights in integers, which takes about half the time.
 *
 * <p>The usual 8-bit builds scale a whole batch together, so a text's vector depends on its batch mates. Here each token
 * has a scale of its own, which is repeatable and closer to the original too.
 */
final class Quantizer {
    /** Part of a model's fingerprint. Any change to what the rewritten graph gives needs a new name. */
    static final String METHOD = "int8-by-token-1";

    /** With 8 bits, the sum of two products can overflow in AVX2, and processors would then disagree. */
    private static final int LARGEST_WEIGHT = 63;

    private static final String ONE = "quantized/one";
    private static final String STEP = "quantized/step";
    private static final String ZERO_POINT = "quantized/zero";

    private final Map<String, ByteString> constants = new LinkedHashMap<>();
    private final List<ByteString> nodes = new ArrayList<>();
    private final Set<String> quantizedInputs = new HashSet<>();

    private Quantizer() {
        addScalar(ONE, 1);
        addScalar(STEP, 1f / Byte.MAX_VALUE);
        constants.put(ZERO_POINT, Onnx.tensor(ZERO_POINT, Onnx.Element.UINT8, new byte[] {(byte) 128}));
    }

    /** @param original uses ONNX's operators of before version 18, and holds each matrix of floats inline and uses it once */
    static void rewrite(Path original, OutputStream to) throws IOException {
        try (FileChannel file = FileChannel.open(original)) {
            UnknownFieldSet model = Onnx.parse(
                    UnsafeByteOperations.unsafeWrap(file.map(FileChannel.MapMode.READ_ONLY, 0, file.size())));
            UnknownFieldSet graph = new Quantizer()
                    .rewrite(Onnx.parse(Onnx.parts(model, Onnx.MODEL_GRAPH).getFirst()));
            CodedOutputStream out = CodedOutputStream.newInstance(to);
            model.toBuilder()
                    .clearField(Onnx.MODEL_GRAPH)
                    .mergeLengthDelimitedField(Onnx.MODEL_OPERATOR_SETS, Onnx.runtimeOperators())
                    .build()
                    .writeTo(out);
            // Apart from the rest, so that the graph is never whole on the heap.
            out.writeMessage(Onnx.MODEL_GRAPH, graph);
            out.flush();
        }
    }

    private UnknownFieldSet rewrite(UnknownFieldSet graph) throws IOException {
        for (ByteString tensor : Onnx.parts(graph, Onnx.GRAPH_CONSTANTS)) {
            constants.put(Onnx.text(Onnx.parse(tensor), Onnx.TENSOR_NAME, 0), tensor);
        }
        for (ByteString bytes : Onnx.parts(graph, Onnx.GRAPH_NODES)) {
            UnknownFieldSet node = Onnx.parse(bytes);
            ByteString weights = Onnx.text(node, Onnx.NODE_OPERATOR, 0).equals("MatMul")
                    ? constants.remove(Onnx.text(node, Onnx.NODE_INPUTS, 1))
                    : null;
            if (weights == null) {
                nodes.add(bytes);
            } else {
                addProduct(
                        Onnx.text(node, Onnx.NODE_INPUTS, 0),
                        addWeights(Onnx.parse(weights)),
                        Onnx.text(node, Onnx.NODE_OUTPUTS, 0));
            }
        }
        return graph.toBuilder()
                .addField(Onnx.GRAPH_NODES, Onnx.field(nodes))
                .addField(Onnx.GRAPH_CONSTANTS, Onnx.field(List.copyOf(constants.values())))
                .build();
    }

    private void addProduct(String input, String weights, String output) {
        if (quantizedInputs.add(input)) {
            nodes.addAll(List.of(
                    Onnx.reduction("ReduceMax", input + "/highest", input),
                    Onnx.reduction("ReduceMin", input + "/lowest", input),
                    Onnx.node("Neg", input + "/negated", input + "/lowest"),
                    Onnx.node("Max", input + "/largest", input + "/highest", input + "/negated"),
                    Onnx.node("Mul", scalesOf(input), input + "/largest", STEP),
                    Onnx.node("Reciprocal", input + "/factors", scalesOf(input)),
                    Onnx.node("Mul", input + "/scaled", input, input + "/factors"),
                    Onnx.node("QuantizeLinear", integersOf(input), input + "/scaled", ONE, ZERO_POINT)));
        }
        nodes.add(Onnx.runtimeNode(
                "MatMulIntegerToFloat",
                output,
                integersOf(input),
                integersOf(weights),
                scalesOf(input),
                scalesOf(weights),
                ZERO_POINT));
    }

    /** Adds a matrix as integers, with a scale for each column, and returns its name. */
    private String addWeights(UnknownFieldSet tensor) {
        String name = Onnx.text(tensor, Onnx.TENSOR_NAME, 0);
        int columns = Math.toIntExact(
                tensor.getField(Onnx.TENSOR_SHAPE).getVarintList().getLast());
        FloatBuffer weights = Onnx.parts(tensor, Onnx.TENSOR_BYTES)
                .getFirst()
                .asReadOnlyByteBuffer()
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer();
        byte[] integers = new byte[weights.remaining()];
        float[] scales = new float[columns];
        for (int i = 0; i < integers.length; i++) {
            scales[i % columns] = Math.max(scales[i % columns], Math.abs(weights.get(i)) / LARGEST_WEIGHT);
        }
        for (int i = 0; i < integers.length; i++) {
            integers[i] = (byte) Math.round(weights.get(i) / scales[i % columns]);
        }
        constants.put(
                integersOf(name),
                Onnx.tensor(integersOf(name), Onnx.Element.INT8, integers, integers.length / columns, columns));
        constants.put(scalesOf(name), Onnx.tensor(scalesOf(name), Onnx.Element.FLOAT, Onnx.bytesOf(scales), columns));
        return name;
    }

    private void addScalar(String name, float value) {
        constants.put(name, Onnx.tensor(name, Onnx.Element.FLOAT, Onnx.bytesOf(value)));
    }

    private static String integersOf(String tensor) {
        return tensor + "/integers";
    }

    private static String scalesOf(String tensor) {
        return tensor + "/scales";
    }
}
