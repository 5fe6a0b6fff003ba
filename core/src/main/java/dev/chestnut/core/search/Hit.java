package dev.chestnut.core.search;

import dev.chestnut.core.candidate.FilteredRows;
import dev.chestnut.core.rank.Scored;
import dev.chestnut.core.read.RowWidths;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A scored value, and the way to its rows. Most hits are never shown, so whatever is costly is worked out on demand.
 *
 * @param index for words that span fields, one made up of those fields
 * @param spansAllWords whether its fields have every word of the query between them, which no one value has
 */
record Hit(
        Table table,
        Index index,
        Scored scored,
        boolean spansAllWords,
        BooleanSupplier hasEveryWord,
        FilteredRows.Rows rows,
        LongSupplier count,
        Supplier<String> explanation) {

    IndexValue value() {
        return scored.value();
    }

    double score() {
        return scored.score();
    }

    Hit scoringAtMost(double most) {
        Scored lower = new Scored(value(), Math.min(score(), most), scored.fit());
        return new Hit(table, index, lower, spansAllWords, hasEveryWord, rows, count, explanation);
    }

    List<Row> firstRows(int limit) {
        RowWidths.makeRoom(table, limit);
        try (Stream<Row> all = rows.open()) {
            return all.limit(limit).toList();
        }
    }
}
