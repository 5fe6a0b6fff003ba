package dev.chestnut.core.write;

import dev.chestnut.api.Schema;
import dev.chestnut.core.catalog.LoadChoices;
import java.util.List;
import java.util.Optional;

/** One collection, as a load of files needs it. */
public interface LoadTarget {

    /**
     * A schema that is already stored.
     *
     * @param rows how many rows it has in this collection
     * @param usedElsewhere the other collections that hold a table of it
     * @param choices those of this collection's table or, if it has none yet, of another's
     */
    record Existing(Schema schema, long rows, List<String> usedElsewhere, ExistingRows stored, LoadChoices choices) {}

    /** Refuses other changes to a table from now until this load has replaced its rows, or has ended. */
    void lockForReplacement(String schema);

    Optional<Existing> existing(String schema);

    /** A table for each of the tenant's schemas, whose key a load's fields may reference. */
    List<ExistingRows> tables();

    /**
     * Throws what {@link #open} would if the schema can't be taken, such as for a changed key, and changes nothing.
     * Returns a sentence for each field whose new type doesn't fit values of other collections.
     */
    List<String> check(Schema schema, boolean replace);

    /**
     * Starts a load. The schema is stored if it is new or differs from the stored one: at once, or with
     * {@code replace} at the moment that the rows are swapped.
     */
    TableWriter open(Schema schema, boolean replace);

    /** Keeps choices for the later loads of a table, whose schema must have their fields by now. */
    void remember(String schema, LoadChoices choices);
}
