package dev.chestnut.core.review;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which item of a one-to-one review has each stored row. In any other review, none has. */
final class Holders {
    private final ReviewEntries entries;
    private final Head head;
    private final BitSet answered = new BitSet();
    private final Map<String, Integer> picked = new HashMap<>();
    private final Map<Integer, Map<String, Integer>> linked = new HashMap<>();

    Holders(ReviewEntries entries, Head head) {
        this.entries = entries;
        this.head = head;
        if (head.oneToOne()) {
            for (int block : entries.answeredBlocks()) {
                entries.answers(block)
                        .forEach((number, history) ->
                                add(number, history.entries().getLast().picked()));
            }
        }
    }

    /** Counts an item's answer, which must be the first that is counted for it. */
    void add(int number, @Nullable String row) {
        answered.set(number);
        if (row != null) {
            picked.put(row, number);
        }
    }

    /** The number of the item that has the row with this id, unless that is the one that asks. */
    @Nullable
    Integer otherThan(int asking, String row) {
        if (!head.oneToOne()) {
            return null;
        }
        Integer holder = picked.get(row);
        if (holder == null) {
            Integer first = linked.computeIfAbsent(head.claimsBlock(row), entries::claims)
                    .get(row);
            holder = first == null || answered.get(first) ? null : first;
        }
        return holder == null || holder == asking ? null : holder;
    }
}
