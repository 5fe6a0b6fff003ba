package dev.chestnut.api;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one field says about whether two rows are one thing.
 *
 * @param field null for what the rows say as wholes, which includes how unlikely any one pair is to begin with
 * @param agreement such as "equal" or "a slip apart"
 * @param weight what it adds to the log-odds, in bits: 1 doubles the odds, and -1 halves them
 * @param conflict a difference that keeps the pair from being {@code matched}
 */
public record FieldEvidence(
        @Nullable String field,
        String agreement,
        double weight,
        @Nullable String conflict) {

    /** One line for people to read. */
    public static String describe(List<FieldEvidence> evidence) {
        return evidence.stream()
                .map(each -> String.format(
                        Locale.ROOT,
                        "%s: %s%s (%+.1f)",
                        each.field == null ? "whole row" : each.field,
                        each.agreement,
                        each.conflict == null ? "" : ", but " + each.conflict,
                        each.weight))
                .collect(Collectors.joining("; "));
    }
}
