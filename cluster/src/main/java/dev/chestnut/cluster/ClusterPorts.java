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
import dev.chestnut.core.port.Catalog;
import dev.chestnut.core.port.Pipeline;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.port.SharedLeases;
import dev.chestnut.core.port.SpellingIndex;
import dev.chestnut.core.port.VectorIndex;
import dev.chestnut.core.stage.Stages;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The stores of a cluster, which any number of processes use at once. */
public final class ClusterPorts implements Ports {
    private final Cassandra cassandra;
    private final Catalog catalog;
    private final SearchIndexes indexes;
    private final PulsarSettings pulsar;
    private final PulsarPipeline.Part part;
    private @Nullable PulsarPipeline pipeline;

    private ClusterPorts(Cassandra cassandra, SearchIndexes indexes, PulsarSettings pulsar, PulsarPipeline.Part part) {
        this.cassandra = cassandra;
        this.catalog = cassandra.catalog("engine");
        this.indexes = indexes;
        this.pulsar = pulsar;
        this.part = part;
    }

    /** Connects to Cassandra. The other two are reached when they are first needed. */
    public static ClusterPorts open(
            CassandraSettings cassandra,
            SearchIndexes.Source indexes,
            PulsarSettings pulsar,
            PulsarPipeline.Part part) {
        Cassandra connected = Cassandra.open(cassandra);
        try {
            return new ClusterPorts(connected, indexes.open(connected.catalog("search")), pulsar, part);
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

    @Override
    public Pipeline start(Stages stages) {
        pipeline = new PulsarPipeline(pulsar, part, this, cassandra, stages);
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
    public boolean soleWriter() {
        return false;
    }

    @Override
    public boolean isOutage(ChestnutException failure) {
        return failure.code() == ErrorCode.UNAVAILABLE;
    }

    @Override
    public Optional<SharedLeases> sharedLeases() {
        return Optional.of(new SharedLeases() {
            @Override
            public Runnable announce(String tenant, LongSupplier version) {
                return cassandra.presence().hold("readers/" + tenant, version)::close;
            }

            @Override
            public boolean anyOlderThan(String tenant, long version) {
                return cassandra.presence().isShownElsewhereBelow("readers/" + tenant, version);
            }
        });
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
