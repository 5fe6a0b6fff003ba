package dev.chestnut.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a search.
 *
 * @param reason null unless the verdict is {@link Verdict#AMBIGUOUS}
 * @param matches best first, whatever the verdict
 * @param warnings what made the search less than whole, such as vectors that are still owed
 */
public record SearchResult(Verdict verdict, @Nullable Reason reason, List<Match> matches, List<String> warnings) {}
