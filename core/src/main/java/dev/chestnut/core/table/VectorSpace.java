package dev.chestnut.core.table;

import org.jspecify.annotations.Nullable;

/**
 * The vectors that one model made for one table.
 *
 * @param number new for each model that the table takes, so that models never mix
 * @param model a hub name, a folder or a URL
 * @param fingerprint see {@code Embedder.fingerprint}; null until the first vector is made
 */
public record VectorSpace(
        TableId table, int number, String model, @Nullable String fingerprint) {}
