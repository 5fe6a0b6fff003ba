package dev.chestnut.core.stage;

import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.Ports;

/** One profile: its ports, and the pipeline that carries batches through the stages to them. */
public interface Backend extends Ports {
    /** Starts the pipeline over the engine's stages. Called once. */
    Pipeline start(Stages stages);
}
