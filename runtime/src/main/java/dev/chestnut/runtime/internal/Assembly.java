package dev.chestnut.runtime.internal;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.core.engine.Engine;
import dev.chestnut.core.link.Blends;
import dev.chestnut.core.link.KeptWeights;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.spi.Embedder;
import dev.chestnut.core.spi.LanguageModel;
import dev.chestnut.core.stage.Backend;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that a Chestnut is made of besides its ports.
 *
 * @param background whether a thread finishes pending work, if the ports can be written to
 * @param languageModel what plans the answer to a question; null refuses questions
 */
public record Assembly(
        Embedder.Source embedders,
        ModelChoice choice,
        Ranker ranker,
        boolean background,
        Consumer<String> notices,
        @Nullable LanguageModel languageModel) {

    public Assembly(
            Embedder.Source embedders,
            ModelChoice choice,
            Ranker ranker,
            boolean background,
            Consumer<String> notices) {
        this(embedders, choice, ranker, background, notices, null);
    }

    /** A Chestnut that owns the ports, and closes them. */
    public Chestnut over(Backend ports) {
        return over(ports, Blends::bundled);
    }

    /** With other weights for linking than the bundled ones, to measure them. */
    public Chestnut over(Backend ports, Supplier<Blends> blends) {
        return over(ports, blends, change -> {
            if (ports.writable()) {
                change.accept(ports.catalog());
            }
        });
    }

    /** @param weightsWriter makes the change to the catalog that keeps the weights which a file taught */
    public Chestnut over(Backend ports, Supplier<Blends> blends, Consumer<Consumer<Catalog>> weightsWriter) {
        Engine engine;
        try {
            engine = new Engine(ports, embedders, choice, notices);
        } catch (RuntimeException e) {
            try (ports) {
                throw e;
            }
        }
        if (background && ports.writable()) {
            engine.workInBackground();
        }
        KeptWeights kept = new KeptWeights(ports.catalog(), change -> {
            try {
                weightsWriter.accept(change);
            } catch (ChestnutException | UncheckedIOException e) {
                // The match itself needs no write, so it goes on.
                notices.accept("The weights that this file taught are not kept for later matches. " + e.getMessage());
            }
        });
        return new EngineChestnut(engine, ranker, kept, blends, languageModel);
    }
}
