package dev.chestnut.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a search.
 *
 * @param reason null unless the verdict is {@link Verdict#AMBIGUOUS}
 * @param matches best first, whatever the verdict
 * @param warnings what the search had to do without, such as vectors that are still pending
 * @param decided whether a {@link Decision} chose the first match, or ruled out a row
 */
public record SearchResult(
        Verdict verdict, @Nullable Reason reason, List<Match> matches, List<String> warnings, boolean decided) {

    /** A result that no decision bears on. */
    public SearchResult(Verdict verdict, @Nullable Reason reason, List<Match> matches, List<String> warnings) {
        this(verdict, reason, matches, warnings, false);
    }
}
