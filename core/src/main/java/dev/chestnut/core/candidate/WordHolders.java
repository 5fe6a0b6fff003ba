package dev.chestnut.core.candidate;

import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The values, in any of several indexes, that have one word of a query.
 *
 * @param rows how many rows hold them
 * @param whole whether a greater depth would add none
 */
public record WordHolders(int word, int depth, List<Holder> holders, long rows, boolean whole) {
    public record Holder(ValueSource source, IndexValue value) {}

    public static WordHolders find(
            FilteredRows view,
            List<Index> indexes,
            int word,
            Question question,
            Predicate<IndexValue> hasWord,
            int depth) {
        List<Holder> holders = new ArrayList<>();
        long rows = 0;
        boolean whole = true;
        for (Index index : indexes) {
            ValueSource source = view.values(index);
            ValueSource.Pool pool = source.candidates(question, depth);
            List<IndexValue> having = pool.values().stream().filter(hasWord).toList();
            // Values with the word come before nearly all without it, so once many lack it there are no more.
            whole &= !pool.more() || having.size() < depth / 2;
            for (IndexValue value : having) {
                holders.add(new Holder(source, value));
                rows += source.count(value);
            }
        }
        return new WordHolders(word, depth, holders, rows, whole);
    }
}
