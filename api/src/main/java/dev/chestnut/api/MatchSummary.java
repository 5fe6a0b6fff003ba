package dev.chestnut.api;

import java.util.List;

/**
 * The counts of a matched file.
 *
 * @param unsure how many of the ambiguous rows are {@linkplain Reason#UNSURE unsure}; the rest are ties
 * @param claimedTwice stored rows that two or more input rows matched
 * @param neverClaimed stored rows that no input row matched
 */
public record MatchSummary(
        long matched,
        long ambiguous,
        long unsure,
        long unmatched,
        long claimedTwice,
        long neverClaimed,
        List<String> warnings) {}
