package dev.chestnut.embeddings;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Finds the files that an ONNX graph keeps its weights in. It skips over the weights that are inline. */
final class ExternalWeights {
    private static final int TENSOR_EXTERNAL_DATA = 13;
    private static final int ENTRY_KEY = 1;
    private static final int ENTRY_VALUE = 2;
    private static final int MAX_DEPTH = 100;

    /** The messages of onnx.proto that may lead to a tensor. */
    private enum Part {
        MODEL,
        FUNCTION,
        GRAPH,
        NODE,
        ATTRIBUTE,
        SPARSE_TENSOR,
        TENSOR;

        /** What its fields hold, by their numbers. */
        Map<Integer, Part> children() {
            return switch (this) {
                case MODEL -> Map.of(7, GRAPH, 25, FUNCTION);
                case FUNCTION -> Map.of(7, NODE);
                case GRAPH -> Map.of(1, NODE, 5, TENSOR, 15, SPARSE_TENSOR);
                case NODE -> Map.of(5, ATTRIBUTE);
                case ATTRIBUTE ->
                    Map.of(5, TENSOR, 6, GRAPH, 10, TENSOR, 11, GRAPH, 22, SPARSE_TENSOR, 23, SPARSE_TENSOR);
                case SPARSE_TENSOR -> Map.of(1, TENSOR, 2, TENSOR);
                case TENSOR -> Map.of();
            };
        }
    }

    private ExternalWeights() {}

    /** The files, sorted by name. A graph that refers to one outside the model's folder is refused. */
    static List<Path> of(String model, Path graph, Path folder) throws IOException {
        Set<String> locations = new TreeSet<>();
        try (InputStream bytes = Files.newInputStream(graph)) {
            gather(CodedInputStream.newInstance(bytes), Part.MODEL, 0, locations);
        } catch (InvalidProtocolBufferException notAGraph) {
            // ONNX Runtime says what is wrong with the file when it is loaded.
            return List.of();
        }
        List<Path> files = new ArrayList<>();
        for (String location : locations) {
            try {
                Path relative =
                        folder.relativize(graph).resolveSibling(location).normalize();
                if (relative.getRoot() != null || relative.startsWith("..")) {
                    throw Unavailable.because(
                            model, "its graph refers to " + Unavailable.quote(location) + ", outside its folder");
                }
                files.add(folder.resolve(relative));
            } catch (InvalidPathException e) {
                throw Unavailable.because(model, e);
            }
        }
        return files;
    }

    private static void gather(CodedInputStream in, Part part, int depth, Set<String> locations) throws IOException {
        if (depth > MAX_DEPTH) {
            throw new InvalidProtocolBufferException("nested too deep");
        }
        Map<Integer, Part> children = part.children();
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            int field = WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED
                    ? WireFormat.getTagFieldNumber(tag)
                    : 0;
            Part child = children.get(field);
            if (child != null) {
                int outerLimit = in.pushLimit(in.readRawVarint32());
                gather(in, child, depth + 1, locations);
                in.popLimit(outerLimit);
            } else if (part == Part.TENSOR && field == TENSOR_EXTERNAL_DATA) {
                UnknownFieldSet entry = Onnx.parse(in.readBytes());
                if (Onnx.parts(entry, ENTRY_KEY).contains(ByteString.copyFromUtf8("location"))) {
                    Onnx.parts(entry, ENTRY_VALUE).forEach(location -> locations.add(location.toStringUtf8()));
                }
            } else {
                in.skipField(tag);
            }
        }
    }
}
