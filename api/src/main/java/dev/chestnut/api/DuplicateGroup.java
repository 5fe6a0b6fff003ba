package dev.chestnut.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stored rows that are one thing.
 *
 * @param group an id that stays the same when unrelated rows come and go
 * @param verdict {@code matched}, or {@code ambiguous} if a person should look
 * @param score the probability of its weakest join
 * @param rows the fullest first, which is the one to keep
 * @param evidence when that was asked for, how each row after the first compares with the first
 * @param decided whether a {@link Decision} joined some of its rows, or kept one of them from another row
 */
public record DuplicateGroup(
        String group,
        Verdict verdict,
        double score,
        List<Map<String, @Nullable Object>> rows,
        @Nullable List<List<FieldEvidence>> evidence,
        boolean decided) {}
