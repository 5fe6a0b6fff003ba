package dev.chestnut.bench.cluster;

import com.google.common.base.Splitter;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.cluster.ClusterPorts;
import dev.chestnut.cluster.cassandra.CassandraSettings;
import dev.chestnut.cluster.pulsar.PulsarPipeline;
import dev.chestnut.cluster.pulsar.PulsarSettings;
import dev.chestnut.cluster.qdrant.QdrantIndexes;
import dev.chestnut.cluster.qdrant.QdrantSettings;
import dev.chestnut.core.model.ModelChoice;
import java.net.URI;
import java.util.List;

/** The servers that {@code scripts/cluster} starts, in keyspaces and topics of the benchmarks' own. */
public final class BenchCluster {
    static final String PREFIX = "chestnut_bench";

    private BenchCluster() {}

    public static ClusterPorts open(ModelChoice models) {
        List<String> hosts = hosts();
        return ClusterPorts.open(
                new CassandraSettings(hosts, null, null, hosts.size(), PREFIX, PREFIX + "_", false, null),
                names -> new QdrantIndexes(
                        new QdrantSettings(URI.create(variable("QDRANT_URL")), null, 1, 1, null), names),
                new PulsarSettings(
                        variable("PULSAR_HOST"),
                        URI.create(variable("PULSAR_ADMIN_URL")),
                        null,
                        null,
                        PREFIX,
                        null,
                        null),
                new PulsarPipeline.Participation(true, models, notice -> {}));
    }

    static List<String> hosts() {
        return Splitter.on(',').splitToList(variable("CASSANDRA_HOST"));
    }

    private static String variable(String name) {
        String value = System.getenv(name);
        if (value == null) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST, name + " is not set. Run this command under scripts/cluster.");
        }
        return value;
    }
}
