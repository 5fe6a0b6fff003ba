package dev.chestnut.api;

import java.util.List;

/**
 * What a file of decisions came to.
 *
 * @param stored how many decisions it held
 * @param undecided the lines of a match output that are matched or ambiguous, and that nobody changed or marked
 * @param on how the columns of a match output were paired with fields
 */
public record DecisionsReport(long stored, long undecided, List<MatchRequest.Pairing> on, List<String> warnings) {}
