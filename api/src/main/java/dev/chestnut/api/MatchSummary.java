package dev.chestnut.api;

import java.util.List;

/**
 * The counts of a matched file.
 *
 * @param unsure how many of the ambiguous rows are {@linkplain Reason#UNSURE unsure}; the rest are ties
 * @param claimedTwice stored rows that two or more input rows matched
 * @param neverClaimed stored rows that no input row matched
 * @param on the columns and fields that were compared, which Chestnut chose if the request named none
 * @param skipped lines of the file that could not be read, which the warnings list
 */
public record MatchSummary(
        long matched,
        long ambiguous,
        long unsure,
        long unmatched,
        long claimedTwice,
        long neverClaimed,
        List<MatchRequest.Pairing> on,
        WeightsReport weights,
        long skipped,
        List<String> warnings) {

    /** Of an input with no line skipped. */
    public MatchSummary(
            long matched,
            long ambiguous,
            long unsure,
            long unmatched,
            long claimedTwice,
            long neverClaimed,
            List<MatchRequest.Pairing> on,
            WeightsReport weights,
            List<String> warnings) {
        this(matched, ambiguous, unsure, unmatched, claimedTwice, neverClaimed, on, weights, 0, warnings);
    }

    public MatchSummary withSkipped(long skipped) {
        return new MatchSummary(
                matched, ambiguous, unsure, unmatched, claimedTwice, neverClaimed, on, weights, skipped, warnings);
    }

    /** The options that the warnings name. */
    public List<Option.Mention> options() {
        return Option.in(warnings);
    }
}
