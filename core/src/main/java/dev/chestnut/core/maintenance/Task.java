package dev.chestnut.core.maintenance;

/** What {@link Maintenance} can do for a table. Whichever are asked for run in this order. */
public enum Task {
    /** Moves the table to the model that the engine was started with, if one was named. */
    ADOPT_MODEL,
    /** Passes the stored rows through the indexes that lack them. */
    BACKFILL,
    /** Waits until every stored value can be found by its spelling. */
    SPELLING,
    /** Removes the values that no row holds, if the table may have some. */
    SWEEP,
    /** Opens the table's model, and starts its vectors afresh if the name now stands for another model. */
    VERIFY_MODEL,
    /** Makes the vectors that are pending, and completes a change of model. */
    VECTORS
}
