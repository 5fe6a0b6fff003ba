package dev.chestnut.cluster.qdrant;

import dev.chestnut.cluster.SearchIndexes;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.spi.SpellingIndex;
import dev.chestnut.core.spi.VectorIndex;

/** Spellings and vectors in Qdrant. Nothing is cached, so any number of processes agree. */
public final class QdrantIndexes implements SearchIndexes {
    private final QdrantConnection connection;
    private final SpellingIndex spelling;
    private final VectorIndex vectors;

    /**
     * Qdrant is not reached until it is needed.
     *
     * @param names where the collections' names are recorded
     */
    public QdrantIndexes(QdrantSettings settings, Catalog names) {
        connection = new QdrantConnection(settings);
        OwnedCollections collections = new OwnedCollections(connection, settings, new CollectionNames(names));
        ValueSets sets = new ValueSets(connection, collections);
        spelling = new QdrantSpellingIndex(sets, collections);
        vectors = new QdrantVectorIndex(sets, collections);
    }

    @Override
    public SpellingIndex spelling() {
        return spelling;
    }

    @Override
    public VectorIndex vectors() {
        return vectors;
    }

    @Override
    public void close() {
        connection.close();
    }
}
