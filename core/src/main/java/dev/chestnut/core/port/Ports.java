package dev.chestnut.core.port;

import dev.chestnut.core.stage.Stages;
import java.util.function.Supplier;

/** One profile's stores, and the pipeline that writes to them. */
public interface Ports extends AutoCloseable {

    Catalog catalog();

    RowStore rows();

    SpellingIndex spelling();

    VectorIndex vectors();

    /** Starts the pipeline over the engine's stages. Called once. */
    Pipeline start(Stages stages);

    /** False if every write is refused. */
    boolean writable();

    /** True if no other engine can be writing, so that a replacement found half-filled at the start is dead. */
    boolean soleWriter();

    /** Runs one of a user's calls. Stores that follow another process's writes catch up before it, and never during. */
    default <T> T call(Supplier<T> call) {
        return call.get();
    }

    @Override
    void close();
}
