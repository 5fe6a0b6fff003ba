package dev.chestnut.api;

import java.util.List;

/**
 * Hears how far a long call has come. It is called by one thread at a time, and must return quickly. To stop a match or
 * a search for duplicates, throw from it, or interrupt the thread that made the call.
 */
@FunctionalInterface
public interface Progress {
    Progress NONE = (step, done, total) -> {};

    /** The steps of long calls. {@code CHECKING} counts bytes, {@code SPELLING} and {@code EMBEDDING} values, the rest rows. */
    enum Step {
        CHECKING,
        STORING,
        BACKFILLING,
        SPELLING,
        EMBEDDING,
        READING,
        LEARNING,
        MATCHING,
        WRITING,
        VERIFYING
    }

    /** {@code total} is -1 when it is not known. */
    void update(Step step, long done, long total);

    /** A load's rows are now in the table for good, whatever becomes of the call. Its report repeats these warnings. */
    default void stored(List<String> warnings) {}
}
