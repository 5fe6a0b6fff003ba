package dev.chestnut.cluster;

import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.spi.SpellingIndex;
import dev.chestnut.core.spi.VectorIndex;

/**
 * Where a cluster keeps spellings and vectors. Other processes use the same indexes at the same time, so a write is
 * visible to them all when it returns.
 */
public interface SearchIndexes extends AutoCloseable {
    SpellingIndex spelling();

    VectorIndex vectors();

    @Override
    void close();

    /** Opens the indexes without reaching their server, so that rows can be read and written while it is down. */
    @FunctionalInterface
    interface Source {
        /**
         * Opens them.
         *
         * @param names a catalog of the indexes' own, for what every process must agree on
         */
        SearchIndexes open(Catalog names);
    }
}
