package dev.chestnut.cluster.pulsar;

import dev.chestnut.api.Scope;
import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How to reach Pulsar, and which topics to use.
 *
 * @param url {@code pulsar://} or, for TLS, {@code pulsar+ssl://}
 * @param adminUrl only used to make the tenant and its namespaces, if they are missing
 * @param listener which of the brokers' advertised listeners to use
 * @param tenant Pulsar's own kind of tenant: the first part of every topic's name
 * @param flow the flow to send to, and the only one that workers take from. Unset, they take from all.
 * @param trustedCertificates a PEM file to trust in place of the JDK's authorities
 */
public record PulsarSettings(
        String url,
        @Nullable URI adminUrl,
        @Nullable String token,
        @Nullable String listener,
        String tenant,
        @Nullable String flow,
        @Nullable Path trustedCertificates) {

    public static final String DEFAULT_TENANT = "tg";

    String flowToSendTo() {
        return Objects.requireNonNullElse(flow, Scope.DEFAULT_NAME);
    }

    /** Leaves out the token. */
    @Override
    public String toString() {
        return url;
    }
}
