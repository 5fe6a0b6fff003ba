package dev.chestnut.core.port;

import java.util.List;

/** A model that turns text into vectors. */
public interface Embedder extends AutoCloseable {

    /** One vector of length 1 for each text, in order. A text's vector doesn't depend on the others in the call. */
    List<float[]> embed(List<String> texts);

    /** Differs whenever the vectors would, such as when a folder's model file is swapped. */
    String fingerprint();

    @Override
    void close();

    /** Opens models by name. */
    @FunctionalInterface
    interface Source {
        /**
         * Opens a model, fetching it first if need be, or throws {@code MODEL_UNAVAILABLE} with the reason in one line.
         *
         * @param model a hub name, a folder or a URL
         */
        Embedder open(String model);
    }
}
