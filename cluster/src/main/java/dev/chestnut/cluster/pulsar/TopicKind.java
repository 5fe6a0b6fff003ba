package dev.chestnut.cluster.pulsar;

import java.util.Optional;

/** A kind of topic. There is one of each for every {@link Address}. */
enum TopicKind {
    ROWS("flow", "rows-store"),
    VECTORS("flow", "row-embeddings-store"),
    PARKED("flow", "rows-parked"),
    ROWS_REQUESTS("request", "rows"),
    ROWS_RESPONSES("response", "rows"),
    VECTORS_REQUESTS("request", "row-embeddings"),
    VECTORS_RESPONSES("response", "row-embeddings");

    private final String namespace;
    private final String stem;

    TopicKind(String namespace, String stem) {
        this.namespace = namespace;
        this.stem = stem;
    }

    String namespace() {
        return namespace;
    }

    boolean isPersistent() {
        return namespace.equals("flow");
    }

    String topic(String pulsarTenant, Address address) {
        return prefix(pulsarTenant) + address;
    }

    /** Empty if the topic is of another kind. */
    Optional<Address> addressOf(String pulsarTenant, String topic) {
        String prefix = prefix(pulsarTenant);
        return topic.startsWith(prefix)
                ? Optional.of(Address.parse(topic.substring(prefix.length()).replaceFirst("-partition-\\d+$", "")))
                : Optional.empty();
    }

    private String prefix(String pulsarTenant) {
        return "%s://%s/%s/%s:"
                .formatted(isPersistent() ? "persistent" : "non-persistent", pulsarTenant, namespace, stem);
    }
}
