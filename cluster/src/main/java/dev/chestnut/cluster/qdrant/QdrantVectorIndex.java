package dev.chestnut.cluster.qdrant;

import com.google.common.collect.Lists;
import com.google.common.primitives.Floats;
import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.core.spi.VectorChecks;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.VectorSpace;
import io.grpc.Status;
import io.qdrant.client.QueryFactory;
import io.qdrant.client.VectorOutputHelper;
import io.qdrant.client.VectorsFactory;
import io.qdrant.client.WithVectorsSelectorFactory;
import io.qdrant.client.grpc.Points.PointStruct;
import io.qdrant.client.grpc.Points.QueryPoints;
import io.qdrant.client.grpc.Points.RetrievedPoint;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Vectors in the specification's collections, one for each space. */
final class QdrantVectorIndex implements VectorIndex {
    private final ValueSets sets;
    private final OwnedCollections collections;

    QdrantVectorIndex(ValueSets sets, OwnedCollections collections) {
        this.sets = sets;
        this.collections = collections;
    }

    @Override
    public List<IndexValue> missing(VectorSpace space, Collection<IndexValue> values) {
        return sets.missing(CollectionOwner.of(space), values);
    }

    @Override
    public Map<IndexValue, float[]> get(VectorSpace space, Collection<IndexValue> values) {
        return sets
                .retrieve(CollectionOwner.of(space), values, WithVectorsSelectorFactory.enable(true))
                .entrySet()
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, stored -> vector(stored.getValue())));
    }

    private static float[] vector(RetrievedPoint point) {
        return Floats.toArray(Objects.requireNonNull(
                        VectorOutputHelper.getDenseVector(point.getVectors().getVector()))
                .getDataList());
    }

    @Override
    public void add(VectorSpace space, List<Entry> entries) {
        if (entries.isEmpty()) {
            return;
        }
        int dimension = VectorChecks.sharedDimension(space, entries);
        try {
            sets.add(CollectionOwner.of(space), dimension, Lists.transform(entries, QdrantVectorIndex::point));
        } catch (ChestnutException e) {
            checkSizeIfRefused(space, dimension, e);
            throw e;
        }
    }

    private static PointStruct point(Entry entry) {
        return ValuePoints.point(entry.value(), VectorsFactory.vectors(entry.vector()));
    }

    /** There is nothing to flush, since every write waits until Qdrant has applied it. */
    @Override
    public void flush(VectorSpace space) {}

    @Override
    public List<Neighbour> nearest(VectorSpace space, Set<String> indexes, float[] vector, int limit) {
        QueryPoints.Builder query = QueryPoints.newBuilder().setQuery(QueryFactory.nearest(VectorChecks.unit(vector)));
        try {
            return sets.search(CollectionOwner.of(space), indexes, query, limit).stream()
                    .map(hit -> new Neighbour(hit.value(), Math.clamp(hit.score(), -1f, 1f)))
                    .toList();
        } catch (ChestnutException e) {
            checkSizeIfRefused(space, vector.length, e);
            throw e;
        }
    }

    /** Qdrant checks the size, but its message can't name the table or the model. */
    private void checkSizeIfRefused(VectorSpace space, int size, ChestnutException failure) {
        if (Status.fromThrowable(failure).getCode() == Status.Code.INVALID_ARGUMENT) {
            collections
                    .dimension(CollectionOwner.of(space))
                    .ifPresent(stored -> VectorChecks.checkSize(space, size, stored));
        }
    }

    @Override
    @MustBeClosed
    public Stream<IndexValue> values(VectorSpace space) {
        return sets.values(CollectionOwner.of(space));
    }

    @Override
    public long count(VectorSpace space) {
        return sets.count(CollectionOwner.of(space));
    }

    @Override
    public void remove(VectorSpace space, Collection<IndexValue> values) {
        sets.remove(CollectionOwner.of(space), values);
    }

    @Override
    public void drop(VectorSpace space) {
        collections.drop(CollectionOwner.of(space));
    }
}
