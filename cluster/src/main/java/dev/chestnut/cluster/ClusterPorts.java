package dev.chestnut.cluster;

import static java.util.Objects.requireNonNull;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.cluster.cassandra.Cassandra;
import dev.chestnut.cluster.cassandra.CassandraSettings;
import dev.chestnut.cluster.pulsar.PulsarPipeline;
import dev.chestnut.cluster.pulsar.PulsarSettings;
import dev.chestnut.cluster.pulsar.Worker;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.spi.Coordination;
import dev.chestnut.core.spi.Locks;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.spi.SpellingIndex;
import dev.chestnut.core.spi.SpellingReader;
import dev.chestnut.core.spi.StoreView;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.spi.VectorReader;
import dev.chestnut.core.stage.Backend;
import dev.chestnut.core.stage.Stages;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The stores of a cluster, which any number of processes use at once. */
public final class ClusterPorts implements Backend, Coordination {
    private final Cassandra cassandra;
    private final Catalog catalog;
    private final SearchIndexes indexes;
    private final PulsarSettings pulsar;
    private final PulsarPipeline.Participation participation;
    private @Nullable PulsarPipeline pipeline;

    private ClusterPorts(
            Cassandra cassandra,
            SearchIndexes indexes,
            PulsarSettings pulsar,
            PulsarPipeline.Participation participation) {
        this.cassandra = cassandra;
        this.catalog = cassandra.catalog("engine");
        this.indexes = indexes;
        this.pulsar = pulsar;
        this.participation = participation;
    }

    /** Connects to Cassandra. The other two are reached when they are first needed. */
    public static ClusterPorts open(
            CassandraSettings cassandra,
            SearchIndexes.Source indexes,
            PulsarSettings pulsar,
            PulsarPipeline.Participation participation) {
        Cassandra connected = Cassandra.open(cassandra);
        try {
            return new ClusterPorts(connected, indexes.open(connected.catalog("search")), pulsar, participation);
        } catch (RuntimeException e) {
            connected.close();
            throw e;
        }
    }

    /** Runs workers until the ports are closed. {@code chestnut} is the one that was assembled over them. */
    public void work(Set<Worker> workers, Chestnut chestnut) {
        requireNonNull(pipeline, "The pipeline has not been started").work(workers, chestnut);
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public RowStore rows() {
        return cassandra.rows();
    }

    @Override
    public SpellingIndex spelling() {
        return indexes.spelling();
    }

    @Override
    public VectorIndex vectors() {
        return indexes.vectors();
    }

    /** Cassandra and Qdrant cannot hold a state, so a view reads the stores as they are at each moment. */
    @Override
    public StoreView view() {
        record Live(RowReader rows, SpellingReader spelling, VectorReader vectors) implements StoreView {}
        return new Live(rows(), spelling(), vectors());
    }

    @Override
    public Locks locks() {
        return cassandra.shared().locks();
    }

    @Override
    public Pipeline start(Stages stages) {
        pipeline = new PulsarPipeline(pulsar, participation, this, cassandra.shared(), cassandra.rows(), stages);
        return pipeline;
    }

    @Override
    public boolean writable() {
        return true;
    }

    @Override
    public void checkHealth() {
        if (!cassandra.isConnected()) {
            throw new ChestnutException(
                    ErrorCode.UNAVAILABLE, "Reads and writes are refused because no Cassandra node can be reached.");
        }
    }

    @Override
    public boolean isOutage(ChestnutException failure) {
        return failure.code() == ErrorCode.UNAVAILABLE;
    }

    @Override
    public Coordination coordination() {
        return this;
    }

    @Override
    public Runnable announceReader(String tenant, LongSupplier version) {
        return cassandra.shared().presence().hold("readers/" + tenant, version)::close;
    }

    @Override
    public boolean hasReaderBefore(String tenant, long version) {
        return cassandra.shared().presence().isShownElsewhereBelow("readers/" + tenant, version);
    }

    @Override
    public void close() {
        try (cassandra;
                indexes) {
            if (pipeline != null) {
                pipeline.close();
            }
        }
    }
}
