package dev.chestnut.cluster.cassandra;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to reach Cassandra, and how to make keyspaces there.
 *
 * @param hosts each a name or an address, with a port if that is not 9042
 * @param datacenter the one to talk to and to keep replicas in. Unset, it is that of the hosts, and keyspaces get
 *     TrustGraph's {@code SimpleStrategy}.
 * @param replicationFactor for new keyspaces. Unset, it is three, or the number of nodes if there are fewer
 * @param keyspace holds the catalog
 * @param tenantPrefix starts the name of each tenant's keyspace; empty for TrustGraph's names
 * @param trustedCertificates a PEM file to trust in place of the JDK's authorities
 */
public record CassandraSettings(
        List<String> hosts,
        @Nullable Credentials credentials,
        @Nullable String datacenter,
        @Nullable Integer replicationFactor,
        String keyspace,
        String tenantPrefix,
        boolean tls,
        @Nullable Path trustedCertificates) {

    public static final String DEFAULT_KEYSPACE = "chestnut";

    public record Credentials(String username, String password) {
        @Override
        public String toString() {
            return username;
        }
    }
}
