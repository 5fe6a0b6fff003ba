package dev.chestnut.core.write;

import dev.chestnut.api.Schema;
import java.util.List;
import java.util.Optional;

/** One collection, as a load of files needs it. */
public interface LoadTarget {

    /**
     * A schema that is already stored.
     *
     * @param rows how many rows it has in this collection
     * @param usedElsewhere the other collections that hold a table of it
     */
    record Existing(Schema schema, long rows, List<String> usedElsewhere) {}

    Optional<Existing> existing(String schema);

    /** Throws what {@link #open} would if the schema can't be taken, such as for a changed key, and changes nothing. */
    void check(Schema schema, boolean replace);

    /**
     * Starts a load. The schema is stored if it is new or differs from the stored one: at once, or with
     * {@code replace} at the moment that the rows are swapped.
     */
    TableWriter open(Schema schema, boolean replace);
}
