package dev.chestnut.core.engine;

import dev.chestnut.api.Scope;
import dev.chestnut.core.table.Table;
import java.util.List;

/** One collection as the catalog described it at one moment. What it names is not swept away until it is closed. */
public interface Snapshot extends AutoCloseable {

    Scope scope();

    /** A table for each of the tenant's schemas, sorted by name. One with no rows in the collection reads as empty. */
    List<Table> tables();

    /** The table of a schema, or {@code NOT_FOUND} with the nearest name. */
    Table table(String schema);

    /** Whether the collection has been created. */
    boolean collectionExists();

    /** The ids of the tenant's collections, for a message about one that doesn't exist. */
    List<String> collections();

    /** How many of a table's values search can't find yet, by spelling and by meaning. Cheap when nothing is owed. */
    Owed owed(Table table);

    /** For a search that may come long after the snapshot was taken: no value is swept from the table until then. */
    void hold(Table table);

    record Owed(long spellings, long vectors) {}

    @Override
    void close();
}
