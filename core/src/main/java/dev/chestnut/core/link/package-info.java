/**
 * Rows against rows: which stored row an input row is, and which stored rows are one thing.
 *
 * <p>{@link dev.chestnut.core.link.KeyIndex} gives candidates, {@link dev.chestnut.core.link.Comparer} turns each into a
 * {@link dev.chestnut.core.link.Pair} of levels of agreement, and {@link dev.chestnut.core.link.LinkWeights} gives a pair
 * its odds. {@link dev.chestnut.core.link.LinkLearner} finds those weights with no labels. Then rivals share out the
 * probability, or pairs are joined into groups.
 */
package dev.chestnut.core.link;
