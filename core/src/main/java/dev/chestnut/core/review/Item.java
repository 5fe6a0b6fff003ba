package dev.chestnut.core.review;

import dev.chestnut.api.FieldEvidence;
import dev.chestnut.api.Reason;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.table.Row;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file's row or a group, as the linker left it.
 *
 * @param compared the input as a decision names it, by storage names
 */
record Item(
        List<@Nullable String> input,
        Map<String, String> compared,
        Verdict verdict,
        @Nullable Reason reason,
        double score,
        List<Member> rows) {
    static final int BINS = 20;

    /** @param evidence with storage names for fields */
    record Member(Row row, @Nullable Double score, List<FieldEvidence> evidence) {}

    int bin() {
        return Math.clamp((int) (score * BINS), 0, BINS - 1);
    }

    /** A tie has no best row to accept. */
    boolean acceptable() {
        return verdict == Verdict.AMBIGUOUS && reason != Reason.TIE && !rows.isEmpty();
    }
}
