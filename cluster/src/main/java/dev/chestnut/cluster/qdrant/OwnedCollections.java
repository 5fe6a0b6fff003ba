package dev.chestnut.cluster.qdrant;

import com.google.common.util.concurrent.Striped;
import dev.chestnut.cluster.qdrant.CollectionNames.Named;
import io.grpc.Status;
import io.qdrant.client.grpc.Collections.AliasDescription;
import io.qdrant.client.grpc.Collections.AliasOperations;
import io.qdrant.client.grpc.Collections.ChangeAliases;
import io.qdrant.client.grpc.Collections.CollectionExistsRequest;
import io.qdrant.client.grpc.Collections.CreateAlias;
import io.qdrant.client.grpc.Collections.CreateCollection;
import io.qdrant.client.grpc.Collections.DeleteAlias;
import io.qdrant.client.grpc.Collections.DeleteCollection;
import io.qdrant.client.grpc.Collections.Distance;
import io.qdrant.client.grpc.Collections.ListAliasesRequest;
import io.qdrant.client.grpc.Collections.Modifier;
import io.qdrant.client.grpc.Collections.SparseVectorParams;
import io.qdrant.client.grpc.Points.CreateFieldIndexCollection;
import io.qdrant.client.grpc.Points.FieldType;
import java.util.Optional;
import java.util.concurrent.locks.Lock;

/**
 * Makes and drops collections.
 *
 * <p>A collection's name passes to the next owner that wants it, so points are never read or written by name. They go
 * through the {@linkplain CollectionOwner#alias owner's alias}, which is made last and which Qdrant drops with the collection.
 * So a collection that can be reached is complete, and a late write can't reach a successor's.
 */
final class OwnedCollections {
    private final QdrantConnection connection;
    private final QdrantSettings settings;
    private final CollectionNames names;

    /** Spares Qdrant the same work from each thread of a first load. Other processes may still race, harmlessly. */
    private final Striped<Lock> making = Striped.lock(16);

    OwnedCollections(QdrantConnection connection, QdrantSettings settings, CollectionNames names) {
        this.connection = connection;
        this.settings = settings;
        this.names = names;
    }

    /** Makes the owner's collection, or finishes making it. A dimension that is already recorded stands. */
    void ensure(CollectionOwner owner, int dimension) {
        Lock lock = making.get(owner);
        lock.lock();
        try {
            while (!exists(owner.alias())) {
                Named named = names.find(owner)
                        .orElseGet(() -> names.choose(owner, dimension, exists(owner.usualName(dimension))));
                make(named);
                // While the collection was being made, its owner may have been dropped and its name given to another.
                if (names.find(owner).equals(Optional.of(named))) {
                    change(AliasOperations.newBuilder()
                            .setCreateAlias(CreateAlias.newBuilder()
                                    .setCollectionName(named.name())
                                    .setAliasName(owner.alias())));
                    return;
                }
            }
        } finally {
            lock.unlock();
        }
    }

    Optional<Integer> dimension(CollectionOwner owner) {
        return names.find(owner).map(Named::dimension);
    }

    void drop(CollectionOwner owner) {
        // A write that raced with an earlier drop may have left an alias that has no record.
        names.find(owner).map(Named::name).or(() -> aliased(owner)).ifPresent(name -> {
            if (!names.isAnothers(name, owner)) {
                DeleteCollection request =
                        DeleteCollection.newBuilder().setCollectionName(name).build();
                connection.call(qdrant -> qdrant.collections().delete(request));
            } else if (exists(owner.alias())) {
                change(AliasOperations.newBuilder()
                        .setDeleteAlias(DeleteAlias.newBuilder().setAliasName(owner.alias())));
            }
            names.forget(owner, name);
        });
    }

    private void make(Named named) {
        connection.callUnless(
                Status.Code.ALREADY_EXISTS, qdrant -> qdrant.collections().create(layout(named)));
        CreateFieldIndexCollection index = CreateFieldIndexCollection.newBuilder()
                .setCollectionName(named.name())
                .setFieldName(ValuePoints.INDEX_NAME)
                .setFieldType(FieldType.FieldTypeKeyword)
                .setWait(true)
                .build();
        connection.call(qdrant -> qdrant.points().createFieldIndex(index));
    }

    private CreateCollection layout(Named named) {
        CreateCollection.Builder layout = CreateCollection.newBuilder()
                .setCollectionName(named.name())
                .setShardNumber(settings.shards())
                .setReplicationFactor(settings.replicationFactor());
        if (named.dimension() == CollectionOwner.SPARSE) {
            layout.getSparseVectorsConfigBuilder()
                    .putMap(
                            TermVectors.NAME,
                            SparseVectorParams.newBuilder()
                                    .setModifier(Modifier.Idf)
                                    .build());
        } else {
            layout.getVectorsConfigBuilder()
                    .getParamsBuilder()
                    .setSize(named.dimension())
                    .setDistance(Distance.Cosine);
        }
        return layout.build();
    }

    private void change(AliasOperations.Builder operation) {
        ChangeAliases request = ChangeAliases.newBuilder().addActions(operation).build();
        connection.call(qdrant -> qdrant.collections().updateAliases(request));
    }

    private boolean exists(String nameOrAlias) {
        CollectionExistsRequest request = CollectionExistsRequest.newBuilder()
                .setCollectionName(nameOrAlias)
                .build();
        return connection
                .call(qdrant -> qdrant.collections().collectionExists(request))
                .getResult()
                .getExists();
    }

    private Optional<String> aliased(CollectionOwner owner) {
        String alias = owner.alias();
        return connection
                .call(qdrant -> qdrant.collections().listAliases(ListAliasesRequest.getDefaultInstance()))
                .getAliasesList()
                .stream()
                .filter(each -> each.getAliasName().equals(alias))
                .map(AliasDescription::getCollectionName)
                .findAny();
    }
}
