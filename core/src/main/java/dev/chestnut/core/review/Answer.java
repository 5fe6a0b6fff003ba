package dev.chestnut.core.review;

import dev.chestnut.api.Review;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.table.Row;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One state of an item.
 *
 * @param step which change made it, or 0 for the linker's own answer
 * @param added the rows that people brought in. They follow the item's own
 */
record Answer(
        long step,
        String by,
        Verdict verdict,
        List<Row> added,
        @Nullable Integer pick,
        List<Integer> parts) {
    /** The part of a row that has gone to another group. */
    static final int MOVED = -1;

    static Answer ofLinker(Review.Kind kind, Item item) {
        return kind == Review.Kind.MATCH
                ? new Answer(0, "", item.verdict(), List.of(), item.verdict() == Verdict.MATCHED ? 0 : null, List.of())
                : new Answer(
                        0,
                        "",
                        item.verdict(),
                        List.of(),
                        null,
                        Collections.nCopies(item.rows().size(), 0));
    }

    static Answer ofRow(long step, String by, List<Row> added, @Nullable Integer pick) {
        return new Answer(step, by, pick == null ? Verdict.NONE : Verdict.MATCHED, added, pick, List.of());
    }

    static Answer ofGroup(long step, String by, List<Row> added, List<Integer> parts) {
        List<Integer> staying = parts.stream().filter(part -> part != MOVED).toList();
        boolean hasDuplicates = Set.copyOf(staying).size() < staying.size();
        return new Answer(step, by, hasDuplicates ? Verdict.MATCHED : Verdict.NONE, added, null, parts);
    }

    /** Rows that have gone to another group stay there. */
    Answer reopened(long step, String by) {
        return new Answer(
                step,
                by,
                Verdict.AMBIGUOUS,
                added,
                null,
                parts.stream().map(part -> part == MOVED ? MOVED : 0).toList());
    }

    boolean settles() {
        return step != 0 && verdict != Verdict.AMBIGUOUS;
    }

    /** The id of the stored row that it gives a file's row. */
    @Nullable
    String picked(Item item) {
        return pick == null ? null : rows(item).get(pick).id();
    }

    List<Row> rows(Item item) {
        return Stream.concat(item.rows().stream().map(Item.Member::row), added.stream())
                .toList();
    }
}
