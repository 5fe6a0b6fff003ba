package dev.chestnut.cluster.qdrant;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.spi.SpellingIndex;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import io.qdrant.client.QueryFactory;
import io.qdrant.client.VectorsFactory;
import io.qdrant.client.grpc.Points.PointStruct;
import io.qdrant.client.grpc.Points.QueryPoints;
import io.qdrant.client.grpc.Points.Vector;
import io.qdrant.client.grpc.Points.VectorInput;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Spelling as sparse vectors, in a collection for each table. */
final class QdrantSpellingIndex implements SpellingIndex {
    private final ValueSets sets;
    private final OwnedCollections collections;

    QdrantSpellingIndex(ValueSets sets, OwnedCollections collections) {
        this.sets = sets;
        this.collections = collections;
    }

    @Override
    public List<IndexValue> missing(TableId table, Collection<IndexValue> values) {
        return sets.missing(CollectionOwner.of(table), values);
    }

    @Override
    public void add(TableId table, List<Entry> entries) {
        sets.add(
                CollectionOwner.of(table),
                CollectionOwner.SPARSE,
                Lists.transform(entries, QdrantSpellingIndex::point));
    }

    private static PointStruct point(Entry entry) {
        Vector terms = Vector.newBuilder()
                .setSparse(TermVectors.ofValue(entry.value().index(), entry.terms()))
                .build();
        return ValuePoints.point(entry.value(), VectorsFactory.namedVectors(Map.of(TermVectors.NAME, terms)));
    }

    /** There is nothing to flush, since every write waits until Qdrant has applied it. */
    @Override
    public void flush(TableId table) {}

    @Override
    public List<IndexValue> candidates(TableId table, Set<String> indexes, List<String> terms, int limit) {
        if (terms.isEmpty()) {
            return List.of();
        }
        QueryPoints.Builder query = QueryPoints.newBuilder()
                .setUsing(TermVectors.NAME)
                .setQuery(QueryFactory.nearest(VectorInput.newBuilder()
                        .setSparse(TermVectors.ofQuery(indexes, terms))
                        .build()));
        return sets.search(CollectionOwner.of(table), indexes, query, limit).stream()
                .map(ValueSets.Hit::value)
                .toList();
    }

    @Override
    @MustBeClosed
    public Stream<IndexValue> values(TableId table) {
        return sets.values(CollectionOwner.of(table));
    }

    @Override
    public long count(TableId table) {
        return sets.count(CollectionOwner.of(table));
    }

    @Override
    public void remove(TableId table, Collection<IndexValue> values) {
        sets.remove(CollectionOwner.of(table), values);
    }

    @Override
    public void drop(TableId table) {
        collections.drop(CollectionOwner.of(table));
    }
}
