package dev.chestnut.core.spi;

import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.List;

/** A {@link RowStore} in which another program may have left rows. */
public interface SupportsMigration {
    /** The collections that have such rows of a schema, which {@link #migrate} has yet to take. */
    List<String> collectionsToMigrate(String tenant, String schema);

    /** Makes those rows the table's own, and returns some of the ones that lack its key. It can be repeated. */
    List<Row> migrate(Table table);
}
