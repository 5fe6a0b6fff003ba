package dev.chestnut.api;

/** Hears how far a long call has come. It is called by one thread at a time, and must return quickly. */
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
        MATCHING,
        VERIFYING
    }

    /** {@code total} is -1 when it is not known. */
    void update(Step step, long done, long total);
}
