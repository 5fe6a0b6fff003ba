package dev.chestnut.core.write;

import dev.chestnut.api.Progress;
import java.util.List;
import java.util.function.IntPredicate;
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

    /**
     * Adds a row of a table with a key, as {@link #add} does. If its key is stored, that row keeps its values in all the
     * fields but those whose places in {@code cells} are {@code given}.
     */
    void update(@Nullable String[] cells, IntPredicate given);

    /** Passes over a row that doesn't fit, so that those after it keep their ids if it ever does. */
    void skip();

    /**
     * Makes the rows durable and searchable and, in a replacement, swaps them in.
     *
     * @param stored is run once that is done, before the long wait for vectors
     */
    Outcome finish(boolean waitForVectors, Progress progress, Runnable stored);

    /** What a load came to. */
    record Outcome(long rowsBefore, long rowsAfter, long vectorsAdded, long vectorsOwed, List<String> warnings) {}

    @Override
    void close();
}
