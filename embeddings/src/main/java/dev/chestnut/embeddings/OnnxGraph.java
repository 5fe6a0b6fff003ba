package dev.chestnut.embeddings;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A transformer in ONNX Runtime: token ids in, one vector for each text out. Safe for many threads until closed. */
final class OnnxGraph implements AutoCloseable {
    private static final String POOLED_OUTPUT = "sentence_embedding";

    private final String model;
    private final OrtEnvironment runtime;
    private final OrtSession session;
    private final Pooling pooling;
    private final String output;

    OnnxGraph(String model, OrtEnvironment runtime, ModelFolder folder, Path graph) throws OrtException {
        this.model = model;
        this.runtime = runtime;
        // A graph that pools by itself gives one vector for each text, which any pooling leaves as it is.
        this.pooling = folder.pooling().orElse(Pooling.FIRST);
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            // A batch to a core beats one batch split over the cores, and no thread spins while others need them.
            options.setIntraOpNumThreads(1);
            // Memory plans are kept for each input shape, and shapes seldom repeat.
            options.setMemoryPatternOptimization(false);
            // These fused operators are slower than the steps that they replace.
            options.addConfigEntry(
                    "optimization.disable_specified_optimizers", "LayerNormFusionL1;LayerNormFusionL2;BiasGeluFusion");
            options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
            session = runtime.createSession(graph.toString(), options);
        }
        Set<String> outputs = session.getOutputNames();
        output = Stream.of(POOLED_OUTPUT, "last_hidden_state", "token_embeddings")
                .filter(outputs::contains)
                .findFirst()
                .orElseGet(() -> outputs.iterator().next());
        if (output.equals("logits") || (folder.hasDenseLayer() && !output.equals(POOLED_OUTPUT))) {
            session.close();
            throw Unavailable.because(
                    model, "its graph doesn't give embeddings. Export it with a " + POOLED_OUTPUT + " output");
        }
        if (folder.pooling().isEmpty() && !poolsByItself()) {
            session.close();
            throw Unavailable.because(
                    model,
                    "nothing says how its tokens are pooled. See its model card, and write {\"pooling_mode\": \"mean\"} or \"cls\" to %s"
                            .formatted(folder.tokenizer().resolveSibling(ModelFolder.POOLING)));
        }
    }

    private boolean poolsByItself() throws OrtException {
        NodeInfo declared = session.getOutputInfo().get(output);
        return output.equals(POOLED_OUTPUT)
                || (declared != null
                        && declared.getInfo() instanceof TensorInfo tensor
                        && tensor.getShape().length == 2);
    }

    /** @param batch texts that all have the same number of tokens, so that none is padded */
    List<float[]> run(List<long[]> batch) {
        int length = batch.getFirst().length;
        Map<String, OnnxTensor> inputs = new HashMap<>();
        try {
            for (String name : session.getInputNames()) {
                long[] values = batch.stream()
                        .flatMapToLong(tokens -> input(name, tokens))
                        .toArray();
                long[] shape = {batch.size(), length};
                inputs.put(name, OnnxTensor.createTensor(runtime, LongBuffer.wrap(values), shape));
            }
            try (OrtSession.Result result = session.run(inputs, Set.of(output))) {
                if (result.get(0) instanceof OnnxTensor tensor) {
                    return vectors(tensor, batch.size());
                }
                throw Unavailable.because(model, "its output " + output + " is not a tensor");
            }
        } catch (OrtException e) {
            throw Unavailable.because(model, e);
        } finally {
            inputs.values().forEach(OnnxTensor::close);
        }
    }

    private LongStream input(String name, long[] tokens) {
        return switch (name) {
            case "input_ids" -> LongStream.of(tokens);
            case "attention_mask" -> LongStream.of(tokens).map(token -> 1);
            case "token_type_ids" -> LongStream.of(tokens).map(token -> 0);
            case "position_ids" -> LongStream.range(0, tokens.length);
            default -> throw Unavailable.because(model, "its graph needs " + name + ", so it is not a text encoder");
        };
    }

    private List<float[]> vectors(OnnxTensor tensor, int texts) {
        long[] shape = tensor.getInfo().getShape();
        FloatBuffer values = tensor.getFloatBuffer();
        if (values == null || shape.length < 2 || shape.length > 3 || shape[0] != texts) {
            throw Unavailable.because(model, "its output " + output + " is not a vector for each text or token");
        }
        int tokens = shape.length == 3 ? (int) shape[1] : 1;
        List<float[]> vectors = new ArrayList<>(texts);
        for (int i = 0; i < texts; i++) {
            vectors.add(Texts.normalize(model, pooling.pool(values, tokens, (int) shape[shape.length - 1])));
        }
        return vectors;
    }

    @Override
    public void close() {
        try {
            session.close();
        } catch (OrtException e) {
            throw Unavailable.because(model, e);
        }
    }
}
