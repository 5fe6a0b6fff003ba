/**
 * Matches and duplicates that are kept in the catalog for people to go through.
 *
 * <p>Items and their order are written once. Only answers change, and every count is worked out from them, so a crash
 * leaves none wrong. Cells and fields are kept by storage names, so a review outlasts a rename.
 */
package dev.chestnut.core.review;
