package dev.chestnut.api;

import java.util.List;
import java.util.Map;

/** How a tenant's indexes compare with its rows. */
public record CheckReport(List<CheckedTable> tables) {

    /**
     * One table.
     *
     * @param faults what was wrong, a sentence each; after a repair, what was mended
     * @param vectorsOwed the values that still wait for a vector, which is no fault
     * @param dangling by each field that references a schema, how many rows hold a key that is not stored. No fault either
     */
    public record CheckedTable(
            String collection,
            String schema,
            long rows,
            List<String> faults,
            long vectorsOwed,
            Map<String, Long> dangling) {}

    /** Whether no fault was found. */
    public boolean clean() {
        return tables.stream().allMatch(table -> table.faults().isEmpty());
    }
}
