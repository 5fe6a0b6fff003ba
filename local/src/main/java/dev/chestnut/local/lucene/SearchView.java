package dev.chestnut.local.lucene;

import dev.chestnut.core.spi.SpellingReader;
import dev.chestnut.core.spi.VectorReader;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spelling and vectors as one view sees them. Open it before the view's rows, so that no removal comes in between. */
public final class SearchView implements SpellingReader, VectorReader, AutoCloseable {
    private final PinnedReaders spelling;
    private final PinnedReaders vectors;

    /** @param rowsAsOf null in the writer's process, and otherwise a time before which the view has every write */
    public SearchView(LuceneSpellingIndex spelling, LuceneVectorIndex vectors, @Nullable Instant rowsAsOf) {
        this.spelling = spelling.folders.openReaders(rowsAsOf);
        this.vectors = vectors.folders.openReaders(rowsAsOf);
    }

    @Override
    public List<IndexValue> candidates(TableId table, Set<String> indexes, List<String> terms, int limit) {
        return spelling.read(
                LuceneSpellingIndex.name(table),
                reader -> LuceneSpellingIndex.candidates(reader, indexes, terms, limit));
    }

    @Override
    public Map<IndexValue, float[]> get(VectorSpace space, Collection<IndexValue> values) {
        return vectors.read(
                LuceneVectorIndex.name(space),
                reader -> new KeyLookup(reader).get(values, LuceneVectorIndex::vectorAt));
    }

    @Override
    public List<Neighbour> nearest(VectorSpace space, Set<String> indexes, float[] vector, int limit) {
        return vectors.read(
                LuceneVectorIndex.name(space),
                reader -> LuceneVectorIndex.nearest(reader, space, indexes, vector, limit));
    }

    public void pin(Table table) {
        spelling.pin(LuceneSpellingIndex.name(table.id()));
        table.spaces().forEach(space -> vectors.pin(LuceneVectorIndex.name(space)));
    }

    @Override
    public void close() {
        try (spelling) {
            vectors.close();
        }
    }
}
