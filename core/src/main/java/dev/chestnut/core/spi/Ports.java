package dev.chestnut.core.spi;

import com.google.errorprone.annotations.MustBeClosed;

/** One profile's stores. Each accessor returns the same port every time. Nothing may be in use when they are closed. */
public interface Ports extends AutoCloseable {

    Catalog catalog();

    RowStore rows();

    SpellingIndex spelling();

    VectorIndex vectors();

    Locks locks();

    /** False if every write is refused. */
    boolean writable();

    /** Throws {@code UNAVAILABLE}, with the reason, while a fault is known to stop every write. Cheap. */
    default void checkHealth() {}

    default Coordination coordination() {
        return Coordination.NONE;
    }

    /** Opens a view for one read, inside {@link Coordination#call}. It sees every write that returned before. */
    @MustBeClosed
    StoreView view();

    @Override
    void close();
}
