package dev.chestnut.core.spi;

import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import java.util.List;

/**
 * Carries batches of rows through the stages. What it has accepted and made durable is pending until it is done, across
 * restarts, and a slow or failing stage never holds up another.
 */
public interface Pipeline {

    /** What a batch passes through. The embedder and the vector writer together make {@code VECTORS}. */
    enum Stage {
        ROWS,
        SPELLING,
        VECTORS
    }

    /** A version above all that it gave before. It is the time in microseconds, unless the clock has gone back. */
    long nextVersion();

    /** Accepts a batch, and blocks if the rows are falling behind. */
    void submit(RowBatch batch);

    /**
     * Returns when a stage has finished all that was submitted for a table, and its work is durable and visible. Throws
     * what the stage fails with, or what {@code progress} throws; the rest of the work then stays pending.
     *
     * @param progress hears, now and then, that some work was done
     */
    void await(TableId table, Stage stage, Runnable progress);

    /** At most how many rows or values a stage has yet to look at. Cheap. */
    long backlog(TableId table, Stage stage);

    /**
     * At most how many values in the backlog {@linkplain IndexValue#wantsVector want a vector} and have none.
     *
     * @param enough once so many are found, the rest of the backlog may be counted as pending without a look
     */
    long pendingVectors(TableId table, long enough);

    /** Why a table's pending work last failed, in whichever process. Empty where only its caller is told. */
    default List<String> failures(TableId table) {
        return List.of();
    }

    /** Tells the values that may still be pending for a stage from the rest. For one thread. */
    @FunctionalInterface
    interface Pending {
        /** Those of the values that are not on their way to the stage at this moment. */
        List<IndexValue> without(List<IndexValue> values);
    }

    /** A pipeline that can't look into its backlog counts every value as pending while it has one. */
    default Pending pending(TableId table, Stage stage) {
        return values -> backlog(table, stage) > 0 ? List.of() : values;
    }

    /** Forgets a deleted table's pending work. A stage that may still write to it must list that as garbage again. */
    void drop(TableId table);
}
