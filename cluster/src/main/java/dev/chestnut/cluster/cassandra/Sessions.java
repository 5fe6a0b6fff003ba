package dev.chestnut.cluster.cassandra;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.auth.AuthenticationException;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.ssl.ProgrammaticSslEngineFactory;
import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Option;
import dev.chestnut.cluster.tls.TrustedCertificates;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Connects to Cassandra. */
final class Sessions {
    private static final int DEFAULT_PORT = 9042;

    private Sessions() {}

    static CqlSession open(CassandraSettings settings) {
        CqlSessionBuilder builder = CqlSession.builder()
                .withApplicationName("Chestnut")
                .withConfigLoader(configuration())
                .addContactPoints(
                        settings.hosts().stream().map(Sessions::address).toList());
        if (settings.datacenter() != null) {
            builder.withLocalDatacenter(settings.datacenter());
        }
        CassandraSettings.Credentials credentials = settings.credentials();
        if (credentials != null) {
            builder.withAuthCredentials(credentials.username(), credentials.password());
        }
        if (settings.tls()) {
            builder.withSslEngineFactory(new ProgrammaticSslEngineFactory(
                    TrustedCertificates.of(settings.trustedCertificates()), null, true));
        }
        CqlSession session;
        try {
            session = builder.build();
        } catch (DriverException | IllegalStateException e) {
            throw new ChestnutException(
                    ErrorCode.UNAVAILABLE,
                    "Cannot connect to Cassandra at %s: %s".formatted(String.join(",", settings.hosts()), advice(e)),
                    e);
        }
        checkDatacenter(session, settings.datacenter());
        return session;
    }

    private static DriverConfigLoader configuration() {
        return DriverConfigLoader.programmaticBuilder()
                .withString(DefaultDriverOption.LOAD_BALANCING_POLICY_CLASS, "DcInferringLoadBalancingPolicy")
                .withString(DefaultDriverOption.REQUEST_CONSISTENCY, "LOCAL_QUORUM")
                .withString(DefaultDriverOption.REQUEST_SERIAL_CONSISTENCY, "LOCAL_SERIAL")
                .withBoolean(DefaultDriverOption.REQUEST_DEFAULT_IDEMPOTENCE, true)
                .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofSeconds(30))
                .withDuration(DefaultDriverOption.CONNECTION_INIT_QUERY_TIMEOUT, Duration.ofSeconds(15))
                .withDuration(DefaultDriverOption.CONTROL_CONNECTION_TIMEOUT, Duration.ofSeconds(15))
                .withDuration(DefaultDriverOption.METADATA_SCHEMA_REQUEST_TIMEOUT, Duration.ofSeconds(15))
                .withDuration(DefaultDriverOption.HEARTBEAT_TIMEOUT, Duration.ofSeconds(15))
                .withDuration(DefaultDriverOption.RECONNECTION_MAX_DELAY, Duration.ofSeconds(8))
                .withBoolean(DefaultDriverOption.TIMESTAMP_GENERATOR_FORCE_JAVA_CLOCK, true)
                // By default each CREATE waits a second for others to join it, and closing waits two.
                .withDuration(DefaultDriverOption.METADATA_SCHEMA_WINDOW, Duration.ofMillis(10))
                .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
                .withString(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_UNIT, "MILLISECONDS")
                .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 1)
                .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_TIMEOUT, 15_000)
                .withBoolean(DefaultDriverOption.NETTY_DAEMON, true)
                .build();
    }

    private static InetSocketAddress address(String host) {
        HostAndPort parsed;
        try {
            parsed = HostAndPort.fromString(host).withDefaultPort(DEFAULT_PORT);
        } catch (IllegalArgumentException e) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "\"%s\" is no Cassandra host. Give HOST or HOST:PORT.".formatted(host),
                    e);
        }
        // Left unresolved, the name is looked up for each connection, so a node that comes back at a new address is
        // found.
        return InetSocketAddress.createUnresolved(parsed.getHost(), parsed.getPort());
    }

    /** The driver would go on with no node to use, and fail each request without saying why. */
    private static void checkDatacenter(CqlSession session, @Nullable String wanted) {
        Set<String> known = session.getMetadata().getNodes().values().stream()
                .map(node -> String.valueOf(node.getDatacenter()))
                .collect(Collectors.toCollection(TreeSet::new));
        if (wanted != null && !known.contains(wanted)) {
            session.close();
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "Cassandra has no datacenter \"%s\". It has: %s.".formatted(wanted, String.join(", ", known)));
        }
    }

    private static String advice(RuntimeException failure) {
        Throwable cause = failure instanceof AllNodesFailedException all
                ? all.getAllErrors().values().stream()
                        .flatMap(List::stream)
                        .findFirst()
                        .orElse(failure)
                : failure;
        if (cause instanceof AuthenticationException) {
            return "it refused the login. Check " + Option.CASSANDRA_USERNAME + " and " + Option.CASSANDRA_PASSWORD
                    + ".";
        }
        Throwable root = Throwables.getRootCause(cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause);
        String reason = root instanceof UnresolvedAddressException || root instanceof UnknownHostException
                ? "no host has that name"
                : Objects.requireNonNullElse(root.getMessage(), "it closed the connection");
        return reason + ". Check " + Option.CASSANDRA_HOST + ", " + Option.CASSANDRA_TLS + " and " + Option.TLS_CA
                + ".";
    }
}
