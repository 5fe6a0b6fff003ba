package dev.chestnut.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stored rows that fit one input row, best first. The verdict is about rows, not values.
 *
 * @param reason null unless the verdict is {@link Verdict#AMBIGUOUS}
 */
public record RowMatch(
        Map<String, String> input,
        Verdict verdict,
        @Nullable Reason reason,
        List<Match> matches) {}
