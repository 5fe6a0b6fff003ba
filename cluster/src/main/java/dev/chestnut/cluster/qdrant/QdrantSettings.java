package dev.chestnut.cluster.qdrant;

import com.google.common.base.CharMatcher;
import com.google.common.net.HostAndPort;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How to reach Qdrant, and how to lay out new collections.
 *
 * @param url {@code https} for TLS. Its port is the one for gRPC, except that 6333, the usual one for REST, or none
 *     stands for 6334
 * @param trustedCertificates a PEM file, to trust in place of the JDK's authorities
 */
public record QdrantSettings(
        URI url,
        @Nullable String apiKey,
        int replicationFactor,
        int shards,
        @Nullable Path trustedCertificates) {
    /** Qdrant puts at most one replica on a node, so a smaller cluster gets as many as it has nodes. */
    public static final int DEFAULT_REPLICATION_FACTOR = 3;

    private static final int REST_PORT = 6333;
    private static final int GRPC_PORT = 6334;
    private static final int LAST_PORT = 65_535;

    public QdrantSettings {
        // The URL is not repeated, since a mistaken one may hold a secret.
        if (!(isSecure(url) || "http".equalsIgnoreCase(url.getScheme()))
                || url.getHost() == null
                || url.getPort() > LAST_PORT
                || url.getUserInfo() != null
                || url.getQuery() != null
                || url.getPath().length() > 1) {
            throw invalid("Qdrant's URL must be http:// or https://, a host without underscores, and at most a port,"
                    + " as in http://localhost:6333.");
        }
        apiKey = apiKey == null || apiKey.isBlank() ? null : apiKey.strip();
        if (apiKey != null && !CharMatcher.inRange(' ', '~').matchesAllOf(apiKey)) {
            throw invalid("Qdrant's API key can only hold printable ASCII characters.");
        }
        if (replicationFactor < 1 || shards < 1) {
            throw invalid("Qdrant's replication factor and number of shards must be at least 1, not %s and %s."
                    .formatted(replicationFactor, shards));
        }
    }

    boolean usesTls() {
        return isSecure(url);
    }

    HostAndPort grpcAddress() {
        int port = url.getPort();
        return HostAndPort.fromParts(url.getHost(), port < 0 || port == REST_PORT ? GRPC_PORT : port);
    }

    /** Leaves out the key. */
    @Override
    public String toString() {
        return url.toString();
    }

    private static boolean isSecure(URI url) {
        return "https".equalsIgnoreCase(url.getScheme());
    }

    private static ChestnutException invalid(String message) {
        return new ChestnutException(ErrorCode.INVALID_REQUEST, message);
    }
}
