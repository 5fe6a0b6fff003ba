package dev.chestnut.embeddings;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** The few parts of ONNX's file format that {@link Quantizer} reads and writes. The numbers are those of onnx.proto. */
final class Onnx {
    static final int MODEL_GRAPH = 7;
    static final int MODEL_OPERATOR_SETS = 8;
    static final int GRAPH_NODES = 1;
    static final int GRAPH_CONSTANTS = 5;
    static final int NODE_INPUTS = 1;
    static final int NODE_OUTPUTS = 2;
    static final int NODE_OPERATOR = 4;
    static final int TENSOR_SHAPE = 1;
    static final int TENSOR_NAME = 8;
    static final int TENSOR_BYTES = 9;

    private static final int NODE_ATTRIBUTES = 5;
    private static final int NODE_DOMAIN = 7;
    private static final int TENSOR_TYPE = 2;
    private static final int ATTRIBUTE_NAME = 1;
    private static final int ATTRIBUTE_INTEGERS = 8;
    private static final int ATTRIBUTE_TYPE = 20;
    private static final int TYPE_INTEGERS = 7;
    private static final int SET_DOMAIN = 1;
    private static final int SET_VERSION = 2;
    private static final String RUNTIME_DOMAIN = "com.microsoft";

    /** What a tensor holds. */
    enum Element {
        FLOAT(1),
        UINT8(2),
        INT8(3);

        private final int code;

        Element(int code) {
            this.code = code;
        }
    }

    private Onnx() {}

    /** The result shares the bytes, so a mapped file's weights stay off the heap. */
    static UnknownFieldSet parse(ByteString message) throws IOException {
        CodedInputStream in = message.newCodedInput();
        in.enableAliasing(true);
        return UnknownFieldSet.parseFrom(in);
    }

    static List<ByteString> parts(UnknownFieldSet message, int field) {
        return message.getField(field).getLengthDelimitedList();
    }

    static String text(UnknownFieldSet message, int field, int position) {
        return parts(message, field).get(position).toStringUtf8();
    }

    static Field field(List<ByteString> parts) {
        Field.Builder field = Field.newBuilder();
        parts.forEach(field::addLengthDelimited);
        return field.build();
    }

    /** Says that a model uses ONNX Runtime's own operators. */
    static ByteString runtimeOperators() {
        return UnknownFieldSet.newBuilder()
                .addField(SET_DOMAIN, texts(RUNTIME_DOMAIN))
                .addField(SET_VERSION, numbers(1))
                .build()
                .toByteString();
    }

    static ByteString node(String operator, String output, String... inputs) {
        return nodeBuilder(operator, output, inputs).build().toByteString();
    }

    static ByteString runtimeNode(String operator, String output, String... inputs) {
        return nodeBuilder(operator, output, inputs)
                .addField(NODE_DOMAIN, texts(RUNTIME_DOMAIN))
                .build()
                .toByteString();
    }

    /** A node that reduces the last axis to one number. */
    static ByteString reduction(String operator, String output, String input) {
        UnknownFieldSet axes = UnknownFieldSet.newBuilder()
                .addField(ATTRIBUTE_NAME, texts("axes"))
                .addField(ATTRIBUTE_INTEGERS, numbers(-1))
                .addField(ATTRIBUTE_TYPE, numbers(TYPE_INTEGERS))
                .build();
        return nodeBuilder(operator, output, input)
                .addField(NODE_ATTRIBUTES, field(List.of(axes.toByteString())))
                .build()
                .toByteString();
    }

    static ByteString tensor(String name, Element element, byte[] values, long... shape) {
        return UnknownFieldSet.newBuilder()
                .addField(TENSOR_SHAPE, numbers(shape))
                .addField(TENSOR_TYPE, numbers(element.code))
                .addField(TENSOR_NAME, texts(name))
                .addField(TENSOR_BYTES, field(List.of(ByteString.copyFrom(values))))
                .build()
                .toByteString();
    }

    static byte[] bytesOf(float... values) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(values);
        return bytes.array();
    }

    private static UnknownFieldSet.Builder nodeBuilder(String operator, String output, String... inputs) {
        return UnknownFieldSet.newBuilder()
                .addField(NODE_INPUTS, texts(inputs))
                .addField(NODE_OUTPUTS, texts(output))
                .addField(NODE_OPERATOR, texts(operator));
    }

    private static Field texts(String... texts) {
        return field(Arrays.stream(texts).map(ByteString::copyFromUtf8).toList());
    }

    private static Field numbers(long... numbers) {
        Field.Builder field = Field.newBuilder();
        Arrays.stream(numbers).forEach(field::addVarint);
        return field.build();
    }
}
