package dev.chestnut.runtime.internal;

import dev.chestnut.api.Chestnut;
import dev.chestnut.core.engine.Engine;
import dev.chestnut.core.engine.ModelChoice;
import dev.chestnut.core.port.Embedder;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.rank.Ranker;
import java.util.function.Consumer;

/**
 * All that a Chestnut is made of besides its ports.
 *
 * @param background whether a thread works off owed work, if the ports can be written to
 */
public record Assembly(
        Embedder.Source embedders, ModelChoice choice, Ranker ranker, boolean background, Consumer<String> notices) {

    /** A Chestnut that owns the ports, and closes them. */
    public Chestnut over(Ports ports) {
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
        return new EngineChestnut(engine, ranker);
    }
}
