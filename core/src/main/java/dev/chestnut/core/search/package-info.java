/**
 * Finds rows by what a person meant: from a text to candidate values, through the ranker, to the rows that hold them.
 * What a score means is decided in {@code core.rank}, and what a filter means in {@code core.query}.
 */
package dev.chestnut.core.search;
