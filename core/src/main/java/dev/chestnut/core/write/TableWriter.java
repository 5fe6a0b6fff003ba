package dev.chestnut.core.write;

import dev.chestnut.api.Progress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores the rows of one load, in batches. For one thread. Closing it unfinished abandons a replacement. */
public interface TableWriter extends AutoCloseable {

    /** Tells how many rows will follow in all, before the first. */
    default void expect(long rows) {}

    /**
     * Starts the rows of one file.
     *
     * @param fields the names of the fields that {@link #add} gets cells for
     * @param digest of all the rows that will be added or skipped, from {@link RowDigest}; it identifies rows that have no key
     */
    void begin(List<String> fields, String digest, String source);

    /**
     * Adds a row whose cells are null, or NFC text that {@link Values#parse} reads as the field's type. Key cells are
     * neither null nor empty.
     */
    void add(@Nullable String[] cells);

    /** Passes over a row that doesn't fit, so that those after it keep their ids if it ever does. */
    void skip();

    /** Makes the rows durable and searchable and, in a replacement, swaps them in. */
    Outcome finish(boolean waitForVectors, Progress progress);

    /** What a load came to. */
    record Outcome(long rowsBefore, long rowsAfter, long vectorsAdded, long vectorsOwed, List<String> warnings) {}

    @Override
    void close();
}
