package dev.chestnut.core.rank;

import dev.chestnut.core.table.IndexValue;

/**
 * How well a value fits a query. Both figures are on the scale of {@link Scores}, and put a list in the same order.
 *
 * @param score the probability that it is the one meant, given the others in the list
 * @param fit takes no account of how well the other values fit, so it is the one to combine across fields
 */
public record Scored(IndexValue value, double score, double fit) {}
