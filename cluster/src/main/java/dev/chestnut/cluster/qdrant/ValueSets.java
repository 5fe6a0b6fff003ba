package dev.chestnut.cluster.qdrant;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.chestnut.core.table.IndexValue;
import io.grpc.Status;
import io.qdrant.client.ConditionFactory;
import io.qdrant.client.WithPayloadSelectorFactory;
import io.qdrant.client.WithVectorsSelectorFactory;
import io.qdrant.client.grpc.Common.Filter;
import io.qdrant.client.grpc.Common.PointId;
import io.qdrant.client.grpc.Points.CountPoints;
import io.qdrant.client.grpc.Points.DeletePoints;
import io.qdrant.client.grpc.Points.GetPoints;
import io.qdrant.client.grpc.Points.GetResponse;
import io.qdrant.client.grpc.Points.PointStruct;
import io.qdrant.client.grpc.Points.PointsOperationResponse;
import io.qdrant.client.grpc.Points.QueryPoints;
import io.qdrant.client.grpc.Points.QueryResponse;
import io.qdrant.client.grpc.Points.RetrievedPoint;
import io.qdrant.client.grpc.Points.ScoredPoint;
import io.qdrant.client.grpc.Points.ScrollPoints;
import io.qdrant.client.grpc.Points.ScrollResponse;
import io.qdrant.client.grpc.Points.UpsertPoints;
import io.qdrant.client.grpc.Points.WithVectorsSelector;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Each owner's set of values, as points. A collection that isn't there reads as empty, and every write waits. */
final class ValueSets {
    private static final int POINTS_AT_ONCE = 500;

    /** Qdrant sets memory aside for as many results as are asked for, so a limit above this is cut to the count. */
    private static final int MODEST_LIMIT = 10_000;

    /** Qdrant's order among equal scores changes from call to call. */
    private static final Comparator<ScoredPoint> BEST_FIRST = Comparator.comparingDouble(ScoredPoint::getScore)
            .reversed()
            .thenComparing(point -> point.getId().getUuid());

    record Hit(IndexValue value, float score) {}

    private final QdrantConnection connection;
    private final OwnedCollections collections;

    ValueSets(QdrantConnection connection, OwnedCollections collections) {
        this.connection = connection;
        this.collections = collections;
    }

    /** Stores points, in a new collection of this dimension if the owner has none. */
    void add(CollectionOwner owner, int dimension, List<PointStruct> points) {
        for (List<PointStruct> some : Lists.partition(points, POINTS_AT_ONCE)) {
            UpsertPoints request = UpsertPoints.newBuilder()
                    .setCollectionName(owner.alias())
                    .addAllPoints(some)
                    .setWait(true)
                    .build();
            QdrantConnection.Call<PointsOperationResponse> upsert =
                    qdrant -> qdrant.points().upsert(request);
            if (connection.callUnless(Status.Code.NOT_FOUND, upsert).isEmpty()) {
                collections.ensure(owner, dimension);
                connection.call(upsert);
            }
        }
    }

    void remove(CollectionOwner owner, Collection<IndexValue> values) {
        for (List<IndexValue> some : Iterables.partition(values, POINTS_AT_ONCE)) {
            DeletePoints.Builder request =
                    DeletePoints.newBuilder().setCollectionName(owner.alias()).setWait(true);
            request.getPointsBuilder().getPointsBuilder().addAllIds(Lists.transform(some, ValuePoints::id));
            ifStored(owner, qdrant -> qdrant.points().delete(request.build()));
        }
    }

    List<IndexValue> missing(CollectionOwner owner, Collection<IndexValue> values) {
        Set<IndexValue> stored = retrieve(owner, values, WithVectorsSelectorFactory.enable(false))
                .keySet();
        return values.stream().filter(value -> !stored.contains(value)).toList();
    }

    /** The points of those values that have one, without their payloads. */
    Map<IndexValue, RetrievedPoint> retrieve(
            CollectionOwner owner, Collection<IndexValue> values, WithVectorsSelector vectors) {
        Map<IndexValue, RetrievedPoint> found = new HashMap<>();
        for (List<IndexValue> some : Iterables.partition(values, POINTS_AT_ONCE)) {
            Map<PointId, IndexValue> byId = new HashMap<>();
            some.forEach(value -> byId.put(ValuePoints.id(value), value));
            GetPoints request = GetPoints.newBuilder()
                    .setCollectionName(owner.alias())
                    .addAllIds(byId.keySet())
                    .setWithPayload(WithPayloadSelectorFactory.enable(false))
                    .setWithVectors(vectors)
                    .build();
            ifStored(owner, qdrant -> qdrant.points().get(request))
                    .map(GetResponse::getResultList)
                    .orElse(List.of())
                    .forEach(point -> found.put(byId.get(point.getId()), point));
        }
        return found;
    }

    /** The best of the values in these indexes, by a query that names only its vector. */
    List<Hit> search(CollectionOwner owner, Set<String> indexes, QueryPoints.Builder query, int limit) {
        long wanted = limit > MODEST_LIMIT ? Math.clamp(count(owner), MODEST_LIMIT, limit) : limit;
        if (wanted <= 0 || indexes.isEmpty()) {
            return List.of();
        }
        QueryPoints request = query.setCollectionName(owner.alias())
                .setFilter(Filter.newBuilder()
                        .addMust(ConditionFactory.matchKeywords(ValuePoints.INDEX_NAME, List.copyOf(indexes))))
                .setWithPayload(ValuePoints.VALUE)
                .setLimit(wanted)
                .build();
        return ifStored(owner, qdrant -> qdrant.points().query(request))
                .map(QueryResponse::getResultList)
                .orElse(List.of())
                .stream()
                .sorted(BEST_FIRST)
                .map(point -> new Hit(ValuePoints.value(point.getPayloadMap()), point.getScore()))
                .toList();
    }

    /** Read a page at a time in the order of ids, so values may be removed on the way. */
    Stream<IndexValue> values(CollectionOwner owner) {
        ScrollPoints first = ScrollPoints.newBuilder()
                .setCollectionName(owner.alias())
                .setWithPayload(ValuePoints.VALUE)
                .setLimit(POINTS_AT_ONCE)
                .build();
        return Stream.iterate(
                        page(owner, first),
                        Optional::isPresent,
                        last -> last.filter(ScrollResponse::hasNextPageOffset)
                                .map(ScrollResponse::getNextPageOffset)
                                .flatMap(next -> page(
                                        owner, first.toBuilder().setOffset(next).build())))
                .flatMap(page -> page.orElseThrow().getResultList().stream())
                .map(point -> ValuePoints.value(point.getPayloadMap()));
    }

    long count(CollectionOwner owner) {
        CountPoints request = CountPoints.newBuilder()
                .setCollectionName(owner.alias())
                .setExact(true)
                .build();
        return ifStored(owner, qdrant -> qdrant.points().count(request))
                .map(reply -> reply.getResult().getCount())
                .orElse(0L);
    }

    private Optional<ScrollResponse> page(CollectionOwner owner, ScrollPoints request) {
        return ifStored(owner, qdrant -> qdrant.points().scroll(request));
    }

    private <T> Optional<T> ifStored(CollectionOwner owner, QdrantConnection.Call<T> call) {
        return owner.table().exists() ? connection.callUnless(Status.Code.NOT_FOUND, call) : Optional.empty();
    }
}
