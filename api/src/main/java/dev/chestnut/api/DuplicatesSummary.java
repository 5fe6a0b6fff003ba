package dev.chestnut.api;

import java.util.List;

/**
 * The counts of a search for duplicates.
 *
 * @param rows how many were compared
 * @param matched groups of two or more rows that are sure
 * @param ambiguous those that a person should look at
 * @param surplus the rows of all groups, less one for each group
 */
public record DuplicatesSummary(
        long rows, long matched, long ambiguous, long surplus, WeightsReport weights, List<String> warnings) {}
