package dev.chestnut.core.stage;

import dev.chestnut.core.rank.Terms;
import dev.chestnut.core.spi.SpellingIndex;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import java.util.Collection;
import java.util.List;

/** Makes values findable by their spelling. */
public final class SpellingWriter {
    private final SpellingIndex spelling;

    SpellingWriter(SpellingIndex spelling) {
        this.spelling = spelling;
    }

    public void write(TableId table, Collection<IndexValue> values) {
        List<SpellingIndex.Entry> entries = spelling.missing(table, values).parallelStream()
                .map(value -> new SpellingIndex.Entry(value, Terms.of(value.text())))
                .toList();
        if (!entries.isEmpty()) {
            spelling.add(table, entries);
        }
    }

    /** What was written is not done until this returns. */
    public void commit(TableId table) {
        spelling.flush(table);
    }
}
