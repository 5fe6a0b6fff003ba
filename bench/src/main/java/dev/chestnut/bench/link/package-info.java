/** Measures linking and the search for duplicates, and trains the weights that they start from. */
package dev.chestnut.bench.link;
