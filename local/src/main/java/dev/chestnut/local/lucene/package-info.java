/**
 * Spelling and vectors in Lucene.
 *
 * <p>Each table, or each vector space, is one Lucene index in a folder of its own, with one entry for each value. Each
 * of the table's indexes has its own Lucene field, and so its own postings or graph: a search of a small index never
 * wades through a large one. Searches read the last commit, in the writing process as in any other.
 */
package dev.chestnut.local.lucene;
