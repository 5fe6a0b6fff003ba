package dev.chestnut.cli.command;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The settings of the cluster profile. Where TrustGraph has one, its flag and its variable are the same here. */
enum ClusterOption {
    CASSANDRA_HOST("HOST[,HOST]", "Cassandra's nodes, each with a port if that is not 9042."),
    CASSANDRA_USERNAME("NAME", "The login for Cassandra."),
    CASSANDRA_PASSWORD("TEXT", "Its password."),
    CASSANDRA_KEYSPACE("NAME", "The keyspace of the catalog (default: chestnut)."),
    CASSANDRA_DATACENTER("NAME", "The datacenter to use, and to keep new keyspaces in."),
    CASSANDRA_REPLICATION_FACTOR(
            "N", "Replicas of each new keyspace (default: 3, or one on each node if there are fewer)."),
    CASSANDRA_TLS(null, "Connect to Cassandra over TLS."),
    QDRANT_URL("URL", "Qdrant's address, http or https.", "--store-uri"),
    QDRANT_API_KEY("KEY", "The key for Qdrant.", "--api-key"),
    QDRANT_REPLICATION_FACTOR(
            "N", "Replicas of each new Qdrant collection (default: 3, or one on each node if there are fewer)."),
    QDRANT_SHARD_NUMBER("N", "Shards of each new Qdrant collection (default: 1)."),
    PULSAR_HOST("URL", "Pulsar's address, pulsar:// or pulsar+ssl://."),
    PULSAR_API_KEY("TOKEN", "The token for Pulsar."),
    PULSAR_LISTENER("NAME", "Which of the brokers' listeners to use."),
    PULSAR_ADMIN_URL("URL", "Where to make Pulsar's namespaces, if they are missing (default: port 8080 of its host)."),
    PULSAR_TENANT("NAME", "The first part of every topic's name (default: tg)."),
    PUBSUB_BACKEND("NAME", "Only pulsar."),
    FLOW("NAME", "The flow to send rows to, and the only one that workers take from."),
    TLS_CA("FILE", "PEM certificates to trust for all three servers, in place of Java's."),
    NO_WORKERS(null, "Do none of the workers' work in this process.");

    /** Null for a switch. */
    final @Nullable String label;

    final String description;
    private final @Nullable String alias;

    ClusterOption(@Nullable String label, String description) {
        this(label, description, null);
    }

    ClusterOption(@Nullable String label, String description, @Nullable String alias) {
        this.label = label;
        this.description = description;
        this.alias = alias;
    }

    String flag() {
        return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    List<String> flags() {
        return alias == null ? List.of(flag()) : List.of(flag(), alias);
    }

    /** In the order of their rank. A name as general as {@code FLOW} is only read with Chestnut's prefix. */
    List<String> variables() {
        return switch (this) {
            case FLOW, TLS_CA, NO_WORKERS -> List.of("CHESTNUT_" + name());
            default -> List.of("CHESTNUT_" + name(), name());
        };
    }

    boolean isSecret() {
        return this == CASSANDRA_PASSWORD || this == QDRANT_API_KEY || this == PULSAR_API_KEY;
    }
}
