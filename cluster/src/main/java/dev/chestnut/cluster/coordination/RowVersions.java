package dev.chestnut.cluster.coordination;

import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.Set;

/** Lets a worker ask the row store whether the rows in a message are still current. */
public interface RowVersions {
    /** Those of the ids that were written or removed at a later version than this one. */
    Set<String> superseded(Table table, List<String> ids, long version);
}
