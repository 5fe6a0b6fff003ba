package dev.chestnut.core.search;

import dev.chestnut.core.candidate.Warnings;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Table;
import java.util.List;

/** Warns of a table's pending work, where it bears on a search. */
final class PendingWarnings {
    private static final String FIX = "Run \"chestnut embed\" to finish.";

    private PendingWarnings() {}

    /** @param byMeaning whether there is a model: without one, a warning about vectors would add nothing */
    static void check(Snapshot snapshot, Table table, List<Index> indexes, boolean byMeaning, Warnings warnings) {
        List<String> building = indexes.stream()
                .filter(index -> table.unfilled().contains(index.storage())
                        || table.unspelled().contains(index.storage()))
                .map(Index::name)
                .toList();
        if (!building.isEmpty()) {
            warnings.add("\"%s\" is still being indexed on %s, so its rows were scanned. %s"
                    .formatted(table.name(), String.join(" and ", building), FIX));
        }
        Snapshot.PendingValues pending = snapshot.pending(table);
        if (pending.spellings() > 0) {
            warnings.add("\"%s\" has %s not indexed yet, which only the exact text is sure to find. %s"
                    .formatted(table.name(), values(pending.spellings()), FIX));
        }
        if (byMeaning && pending.vectors() > 0) {
            warnings.add("\"%s\" has %s with no vector yet, matched by spelling alone. %s"
                    .formatted(table.name(), values(pending.vectors()), FIX));
        }
    }

    private static String values(long count) {
        return Warnings.number(count) + (count == 1 ? " value" : " values");
    }
}
