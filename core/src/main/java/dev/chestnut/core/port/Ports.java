package dev.chestnut.core.port;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.core.stage.Stages;
import dev.chestnut.core.table.Table;
import java.util.Optional;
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

    /** Throws {@code UNAVAILABLE}, with the reason, while a fault is known to stop every write. Cheap. */
    default void checkHealth() {}

    /** True if no other engine can be writing, so that a replacement found half-filled at the start is dead. */
    boolean soleWriter();

    /** Whether a store's failure is one that passes, so that a call does what it can without it and leaves the rest owed. */
    default boolean isOutage(ChestnutException failure) {
        return false;
    }

    /** Present if other engines may drop what this one is reading. */
    default Optional<SharedLeases> sharedLeases() {
        return Optional.empty();
    }

    /** Runs one of a user's calls. Stores that follow another process's writes catch up before it, and never during. */
    default <T> T call(Supplier<T> call) {
        return call.get();
    }

    /** Keeps a table's spelling and vectors as they are for the rest of this call, if no lease can hold off their writer. */
    default void hold(Table table) {}

    @Override
    void close();
}
