package dev.chestnut.core.spi;

import dev.chestnut.core.table.TableId;

/**
 * A {@link Pipeline} whose stages run apart from the writes of rows, and so must be told when another thread changes a
 * table's spelling or vectors. Each action runs on the calling thread, and what it throws is passed on.
 */
public interface SupportsPausing {
    /**
     * Runs an action that removes spellings or vectors of a table, so that no value whose rows are being written is
     * lost: the stages either stop meanwhile, or look at such values again afterwards.
     */
    void whilePaused(TableId table, Runnable action);

    /**
     * Runs an action that flushes a table's spellings or vectors. If it fails, the work that the stages had yet to flush
     * may be lost with it, and is pending again.
     */
    default void whileFlushing(TableId table, Runnable action) {
        action.run();
    }

    /** The pipeline's own, or one that simply runs the actions. */
    static SupportsPausing of(Pipeline pipeline) {
        return pipeline instanceof SupportsPausing pausing ? pausing : (table, action) -> action.run();
    }
}
