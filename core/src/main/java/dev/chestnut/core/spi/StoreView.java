package dev.chestnut.core.spi;

import dev.chestnut.core.table.Table;

/**
 * The stores as one read sees them, from any number of threads, until it is closed.
 *
 * <p>Where the stores can hold a state, the rows are as they were when the view was opened, and spelling and vectors
 * keep every value that they had then. Where they cannot, {@link RowReader#moves} is present.
 */
public interface StoreView extends AutoCloseable {
    RowReader rows();

    SpellingReader spelling();

    VectorReader vectors();

    /** Opens a table's spelling and vectors now, so that no later use of them throws {@link StaleException}. */
    default void pin(Table table) {}

    @Override
    default void close() {}

    /** Another process removed values that the view's rows may hold before their index was opened. A new view will do. */
    final class StaleException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}
