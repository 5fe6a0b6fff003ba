package dev.chestnut.core.review;

import dev.chestnut.api.Verdict;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The answers that an item has had, oldest first, with what the counts need to know of the item. */
record History(Verdict first, int bin, boolean acceptable, List<Entry> entries) {
    /** @param picked the id of the stored row that the answer gives a file's row */
    record Entry(
            Answer answer,
            AnswerDecisions.Effect effect,
            @Nullable String picked) {}

    static History of(Item item) {
        return new History(item.verdict(), item.bin(), item.acceptable(), List.of());
    }

    History with(Entry entry) {
        return new History(
                first,
                bin,
                acceptable,
                Stream.concat(entries.stream(), Stream.of(entry)).toList());
    }

    History withoutLatest() {
        return new History(first, bin, acceptable, entries.subList(0, entries.size() - 1));
    }

    Answer latest() {
        return entries.getLast().answer();
    }

    /** Whether the linker matched it, and a person has put it among the doubts. */
    boolean reopened() {
        return first == Verdict.MATCHED
                && entries.stream().anyMatch(entry -> !entry.answer().settles());
    }
}
