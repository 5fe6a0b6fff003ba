/**
 * Decides how well a stored value fits what a person typed. {@link dev.chestnut.core.rank.Terms} says what a value is
 * found by, {@link dev.chestnut.core.rank.ValueMatcher} gathers candidates and scores them, and
 * {@link dev.chestnut.core.rank.Scores} says what a score means. docs/matching.md describes the method.
 */
package dev.chestnut.core.rank;
