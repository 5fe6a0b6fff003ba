package dev.chestnut.api;

import java.util.List;

/**
 * The answer to a search.
 *
 * @param matches best first, whatever the verdict
 * @param warnings what made the search less than whole, such as vectors that are still owed
 */
public record SearchResult(Verdict verdict, List<Match> matches, List<String> warnings) {}
