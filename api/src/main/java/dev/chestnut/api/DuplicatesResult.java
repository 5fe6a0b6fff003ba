package dev.chestnut.api;

import java.util.List;

/**
 * A table's groups of two or more rows that are one thing, in the order of their first stored rows.
 *
 * @param doubts up to 200 pairs of rows, the most useful to decide first
 */
public record DuplicatesResult(List<DuplicateGroup> groups, DuplicatesSummary summary, List<Doubt> doubts) {}
