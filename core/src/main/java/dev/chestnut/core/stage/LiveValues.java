package dev.chestnut.core.stage;

import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells the values that search may still need from those that it never will. */
public final class LiveValues {
    private LiveValues() {}

    /** Those of the values that a row of one of the generations holds in a fuzzy index, or may once it is backfilled. */
    public static Set<IndexValue> among(RowStore rows, List<Table> generations, Collection<IndexValue> values) {
        Set<IndexValue> live = new LinkedHashSet<>();
        for (Table table : generations) {
            Set<String> fuzzy =
                    table.fuzzyIndexes().stream().map(Index::storage).collect(Collectors.toSet());
            List<IndexValue> toCheck = new ArrayList<>();
            for (IndexValue value : values) {
                if (fuzzy.contains(value.index()) && !live.contains(value)) {
                    (table.unfilled().contains(value.index()) ? live : toCheck).add(value);
                }
            }
            live.addAll(rows.held(table, toCheck));
        }
        return live;
    }
}
