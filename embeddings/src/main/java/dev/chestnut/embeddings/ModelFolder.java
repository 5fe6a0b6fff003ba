package dev.chestnut.embeddings;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.chestnut.core.schema.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A model's files, laid out as on the hub.
 *
 * @param weights the files that the graph keeps its weights in
 * @param pooling empty if nothing says how, so that only a graph which pools by itself can be used
 * @param prompt goes in front of every text
 * @param maxTokens how much of a text the model is meant to read, if its configuration says
 * @param hasDenseLayer whether a layer follows the pooling, which only the graph itself can apply
 */
record ModelFolder(
        GraphFile graph,
        List<Path> weights,
        Path tokenizer,
        Optional<Pooling> pooling,
        String prompt,
        OptionalInt maxTokens,
        boolean hasDenseLayer) {
    static final List<String> GRAPHS = List.of("onnx/model.onnx", "model.onnx");
    static final String ARCHITECTURE = "config.json";
    static final String TOKENIZER = "tokenizer.json";
    static final String POOLING = "1_Pooling/config.json";
    static final String LENGTH = "sentence_bert_config.json";
    static final String MODULES = "modules.json";

    static ModelFolder read(String model, Path folder, Cache cache) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw Unavailable.because(
                    model, Files.exists(folder) ? "it is a file. Name the model's folder" : "there is no such folder");
        }
        Path graph = graphIn(model, folder);
        Path tokenizer = folder.resolve(TOKENIZER);
        if (!Files.isRegularFile(tokenizer)) {
            throw Unavailable.because(model, "its folder has no " + TOKENIZER);
        }
        GraphFile file = new GraphFile(graph, cache.sha256(graph));
        List<Path> weights = file.isDefaultModel() ? List.of() : ExternalWeights.of(model, graph, folder);
        for (Path needed : weights) {
            if (!Files.isRegularFile(needed)) {
                throw Unavailable.because(
                        model, "its folder has no %s, which its graph needs".formatted(folder.relativize(needed)));
            }
        }
        String exportedFrom =
                json(folder.resolve(ARCHITECTURE)).path("_name_or_path").asText("");
        String prompt = file.isDefaultModel()
                ? ""
                : Prompts.choose(json(folder.resolve(Prompts.FILE)), List.of(model, exportedFrom));
        if (!prompt.isEmpty()
                && !json(folder.resolve(POOLING)).path("include_prompt").asBoolean(true)) {
            throw Unavailable.because(
                    model, "its pooling leaves out the prompt's tokens, which Chestnut can't do. Serve it at a URL");
        }
        int maxTokens = json(folder.resolve(LENGTH)).path("max_seq_length").asInt();
        return new ModelFolder(
                file,
                weights,
                tokenizer,
                pooling(model, folder, file),
                prompt,
                maxTokens > 0 ? OptionalInt.of(maxTokens) : OptionalInt.empty(),
                json(folder.resolve(MODULES)).findValuesAsText("type").stream()
                        .anyMatch(type -> type.endsWith(".Dense")));
    }

    static Path graphIn(String model, Path folder) {
        return GRAPHS.stream()
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> Unavailable.because(model, "its folder has no model.onnx or onnx/model.onnx"));
    }

    /**
     * A digest of all that decides the vectors. Where the folder lies is no part of it. Tables store it, so it must stay
     * the same for as long as a model's vectors do.
     */
    String fingerprint(Cache cache) throws IOException {
        List<String> digests = new ArrayList<>();
        for (Path file : weights) {
            digests.add(cache.sha256(file));
        }
        String settings = String.join(
                " ",
                graph.version(),
                String.join(",", digests),
                cache.sha256(tokenizer),
                pooling.orElse(Pooling.MEAN).setting,
                Integer.toString(maxTokens.orElse(0)));
        return Cache.sha256(prompt.isEmpty() ? settings : settings + " " + prompt);
    }

    /**
     * The hub and export tools drop the pooling file whatever it said, so its absence tells nothing there. In a folder that
     * was put together by hand, it stands for the mean.
     */
    private static Optional<Pooling> pooling(String model, Path folder, GraphFile graph) throws IOException {
        if (Files.exists(folder.resolve(POOLING))) {
            return Optional.of(pooling(model, json(folder.resolve(POOLING))));
        }
        boolean byHand = !Hub.isName(model) && !Files.exists(folder.resolve(ARCHITECTURE));
        return byHand || graph.isDefaultModel() ? Optional.of(Pooling.MEAN) : Optional.empty();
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

    /** A file that is absent reads as one with no settings. */
    private static JsonNode json(Path file) throws IOException {
        if (!Files.exists(file)) {
            return MissingNode.getInstance();
        }
        try {
            return Json.MAPPER.readTree(file.toFile());
        } catch (JsonProcessingException e) {
            throw new IOException(file + " is not valid JSON", e);
        }
    }
}
