package dev.chestnut.embeddings;

import ai.onnxruntime.OrtException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A model's graph. The default model's is quantized, once, wherever it lies. Others are run as they are. */
record GraphFile(Path original, String digest) {
    private static final String NAME = "model.onnx";

    /** Loads a graph. */
    @FunctionalInterface
    interface Loader {
        OnnxGraph load(Path file) throws OrtException;
    }

    /** Tells graphs apart by what they give. */
    String version() {
        return isDefaultModel() ? digest + "-" + Quantizer.METHOD : digest;
    }

    OnnxGraph load(Cache cache, Loader loader) throws IOException, OrtException {
        if (!isDefaultModel()) {
            return loader.load(original);
        }
        Path quantized = quantized(cache);
        try {
            return loader.load(quantized);
        } catch (OrtException perhapsDamaged) {
            Files.deleteIfExists(quantized);
            return loader.load(quantized(cache));
        }
    }

    private Path quantized(Cache cache) throws IOException {
        Cache.Filling rewriting = folder -> {
            if (!Files.exists(folder.resolve(NAME))) {
                Cache.writeWhole(out -> Quantizer.rewrite(original, out), folder.resolve(NAME));
            }
        };
        return cache.filled("quantized/" + version(), List.of(NAME), rewriting).resolve(NAME);
    }

    boolean isDefaultModel() {
        return digest.equals(Hub.MINI_LM_DIGESTS.get(ModelFolder.GRAPHS.getFirst()));
    }
}
