package dev.chestnut.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stored rows that fit one input row, best first. The verdict is about rows, not values.
 *
 * @param reason null unless the verdict is {@link Verdict#AMBIGUOUS}
 * @param decided whether a {@link Decision} chose the first match, or ruled out a row
 */
public record RowMatch(
        Map<String, String> input,
        Verdict verdict,
        @Nullable Reason reason,
        List<Match> matches,
        boolean decided) {

    /** From 0 to 1: how much a person's decision about this row would settle and teach. Ask about the highest first. */
    public double usefulness() {
        return matches.isEmpty() ? 0 : Doubt.usefulness(matches.getFirst().score());
    }
}
