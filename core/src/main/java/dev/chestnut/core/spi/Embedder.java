package dev.chestnut.core.spi;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** A model that turns text into vectors. */
public interface Embedder extends AutoCloseable {

    /** One vector of length 1 for each text, in order. A text's vector doesn't depend on the others in the call. */
    List<float[]> embed(List<String> texts);

    /**
     * As {@link #embed}, but a text that the model won't take costs the others nothing. It gets no vector, and
     * {@code refusals} is told the text and the reason, on the calling thread.
     */
    default List<Optional<float[]>> embedOrSkip(List<String> texts, BiConsumer<String, String> refusals) {
        return embed(texts).stream().map(Optional::of).toList();
    }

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
