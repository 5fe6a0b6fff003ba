package dev.chestnut.graphql;

import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.FuzzyLookup;
import dev.chestnut.core.query.Join;
import dev.chestnut.core.query.Relations;
import dev.chestnut.core.query.TableQuery;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.table.Table;
import java.util.function.BiConsumer;

/**
 * What all the fields of one query read through, and the room that they share.
 *
 * @param nestedFilters is told of the filter of each list within a row
 */
record Reading(
        FuzzyLookup fuzzy,
        Snapshot snapshot,
        Relations relations,
        Budget budget,
        BiConsumer<Join, Filter> nestedFilters) {
    Join join(Table table) {
        return new Join(table, relations);
    }

    TableQuery query(Join join, Arguments arguments, Trace trace) {
        return new TableQuery(fuzzy, snapshot, join, arguments.filter(), arguments.minScore(), trace);
    }
}
