package dev.chestnut.embeddings;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.core.schema.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/**
 * A model's files, laid out as on the hub.
 *
 * @param maxTokens how much of a text the model is meant to read, if its configuration says
 * @param hasDenseLayer whether a layer follows the pooling, which only the graph itself can apply
 */
record ModelFolder(Path graph, Path tokenizer, Pooling pooling, OptionalInt maxTokens, boolean hasDenseLayer) {
    static final List<String> GRAPHS = List.of("onnx/model.onnx", "model.onnx");
    static final String WEIGHTS_SUFFIX = "_data";
    static final String TOKENIZER = "tokenizer.json";
    static final String POOLING = "1_Pooling/config.json";
    static final String LENGTH = "sentence_bert_config.json";
    static final String MODULES = "modules.json";

    static ModelFolder read(String model, Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw Unavailable.because(
                    model, Files.exists(folder) ? "it is a file. Name the model's folder" : "there is no such folder");
        }
        Path graph = GRAPHS.stream()
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> Unavailable.because(model, "its folder has no model.onnx or onnx/model.onnx"));
        Path tokenizer = folder.resolve(TOKENIZER);
        if (!Files.isRegularFile(tokenizer)) {
            throw Unavailable.because(model, "its folder has no " + TOKENIZER);
        }
        Path pooling = folder.resolve(POOLING);
        Path length = folder.resolve(LENGTH);
        Path modules = folder.resolve(MODULES);
        int maxTokens =
                Files.exists(length) ? json(length).path("max_seq_length").asInt() : 0;
        return new ModelFolder(
                graph,
                tokenizer,
                Files.exists(pooling) ? pooling(model, json(pooling)) : Pooling.MEAN,
                maxTokens > 0 ? OptionalInt.of(maxTokens) : OptionalInt.empty(),
                Files.exists(modules)
                        && json(modules).findValuesAsText("type").stream().anyMatch(type -> type.endsWith(".Dense")));
    }

    /** A digest of all that decides the vectors. Where the folder lies is no part of it. */
    String fingerprint(GraphFile file, Cache cache) throws IOException {
        Path weights = graph.resolveSibling(graph.getFileName() + WEIGHTS_SUFFIX);
        return Cache.sha256(String.join(
                " ",
                file.version(),
                Files.exists(weights) ? cache.sha256(weights) : "",
                cache.sha256(tokenizer),
                pooling.setting,
                Integer.toString(maxTokens.orElse(0))));
    }

    private static Pooling pooling(String model, JsonNode configuration) {
        List<String> chosen = configuration.properties().stream()
                .filter(entry -> entry.getKey().startsWith("pooling_mode"))
                .filter(entry -> entry.getValue().asBoolean(true))
                .map(entry -> entry.getValue().isTextual() ? entry.getValue().asText() : entry.getKey())
                .toList();
        return Arrays.stream(Pooling.values())
                .filter(pooling -> chosen.equals(List.of(pooling.setting)) || chosen.equals(List.of(pooling.mode)))
                .findFirst()
                .orElseThrow(() -> Unavailable.because(
                        model, POOLING + " must choose just one of mean, CLS, last-token and max pooling"));
    }

    private static JsonNode json(Path file) throws IOException {
        try {
            return Json.MAPPER.readTree(file.toFile());
        } catch (JsonProcessingException e) {
            throw new IOException(file + " is not valid JSON", e);
        }
    }
}
