package dev.chestnut.cluster.qdrant;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import io.grpc.ChannelCredentials;
import io.grpc.ConnectivityState;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.qdrant.client.QdrantGrpcClient;
import io.qdrant.client.grpc.QdrantOuterClass.HealthCheckRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;

/**
 * Calls Qdrant and waits for the answer. Every failure is reported as an outage, so the work stays pending until the
 * cause is fixed. That includes a wrong key, and requests that Qdrant calls invalid, since that is also its answer at
 * {@code max_collections} and at the limits of strict mode.
 */
final class QdrantConnection implements AutoCloseable {
    private static final int CONNECT_SECONDS = 5;

    /**
     * The shortest interval that gRPC allows. A call to a silent server fails after this plus {@link #CONNECT_SECONDS}.
     */
    private static final int PING_SECONDS = 10;

    private static final Duration BEFORE_SECOND_PROBE = Duration.ofMillis(100);
    private static final Duration LONGEST_CALL = Duration.ofMinutes(2);

    /** The client's own stubs: its {@code QdrantClient} would log an error for each read of an empty table. */
    interface Call<T> extends Function<QdrantGrpcClient, Future<T>> {}

    private final HostAndPort address;
    private final ManagedChannel channel;
    private final QdrantGrpcClient client;
    private volatile boolean probed;

    QdrantConnection(QdrantSettings settings) {
        address = settings.grpcAddress();
        channel = open(settings);
        QdrantGrpcClient.Builder builder = QdrantGrpcClient.newBuilder(
                        channel, /* shutdownChannelOnClose= */ false, /* checkCompatibility= */ false)
                .withTimeout(LONGEST_CALL);
        client = (settings.apiKey() == null ? builder : builder.withApiKey(settings.apiKey())).build();
    }

    private static ManagedChannel open(QdrantSettings settings) {
        HostAndPort address = settings.grpcAddress();
        try {
            return NettyChannelBuilder.forAddress(address.getHost(), address.getPort(), credentials(settings))
                    .keepAliveTime(PING_SECONDS, SECONDS)
                    .keepAliveTimeout(CONNECT_SECONDS, SECONDS)
                    .maxInboundMessageSize(Integer.MAX_VALUE)
                    .build();
        } catch (IOException | IllegalArgumentException e) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "Cannot read PEM certificates from %s: %s"
                            .formatted(settings.trustedCertificates(), e.getMessage()),
                    e);
        }
    }

    private static ChannelCredentials credentials(QdrantSettings settings) throws IOException {
        if (!settings.usesTls()) {
            return InsecureChannelCredentials.create();
        }
        Path trusted = settings.trustedCertificates();
        return trusted == null
                ? TlsChannelCredentials.create()
                : TlsChannelCredentials.newBuilder()
                        .trustManager(trusted.toFile())
                        .build();
    }

    <T> T call(Call<T> call) {
        connect();
        return await(call.apply(client));
    }

    /** Empty if Qdrant answers with the expected failure. */
    <T> Optional<T> callUnless(Status.Code expected, Call<T> call) {
        try {
            return Optional.of(call(call));
        } catch (ChestnutException e) {
            if (Status.fromThrowable(e).getCode() == expected) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /**
     * Two kinds of failure get a second probe. A channel changes state on a thread of its own, so a refusal may be left
     * over from the previous attempt. And the very first probe loads the client's classes, which on a busy machine can
     * use up its time limit.
     */
    private void connect() {
        boolean first = !probed;
        try {
            probe();
        } catch (ChestnutException e) {
            Status.Code code = Status.fromThrowable(e).getCode();
            if (code != Status.Code.UNAVAILABLE && !(first && code == Status.Code.DEADLINE_EXCEEDED)) {
                throw e;
            }
            Uninterruptibles.sleepUninterruptibly(BEFORE_SECOND_PROBE);
            probe();
        } finally {
            probed = true;
        }
    }

    /** A call may take long, so a server that isn't there is found out by a short one. */
    private void probe() {
        ConnectivityState state = channel.getState(/* requestConnection= */ false);
        if (state == ConnectivityState.TRANSIENT_FAILURE) {
            // Or the channel would go on failing for up to two minutes after Qdrant is back.
            channel.enterIdle();
        }
        if (state != ConnectivityState.READY) {
            await(client.qdrant()
                    .withDeadlineAfter(CONNECT_SECONDS, SECONDS)
                    .healthCheck(HealthCheckRequest.getDefaultInstance()));
        }
    }

    private <T> T await(Future<T> reply) {
        try {
            return reply.get();
        } catch (InterruptedException e) {
            reply.cancel(true);
            Thread.currentThread().interrupt();
            throw new ChestnutException(ErrorCode.UNAVAILABLE, "Stopped while waiting for Qdrant.", e);
        } catch (ExecutionException e) {
            throw new ChestnutException(ErrorCode.UNAVAILABLE, explain(Status.fromThrowable(e)), e);
        }
    }

    private String explain(Status status) {
        String reason = Objects.toString(
                status.getCause() == null
                        ? status.getDescription()
                        : Throwables.getRootCause(status.getCause()).getMessage(),
                status.getCode().name());
        return switch (status.getCode()) {
            case UNAUTHENTICATED, PERMISSION_DENIED ->
                "Qdrant at %s refused access: %s. Check QDRANT_API_KEY.".formatted(address, reason);
            case DEADLINE_EXCEEDED -> "Qdrant at %s did not answer in time.".formatted(address);
            default ->
                status.getCode() == Status.Code.UNAVAILABLE || status.getCause() != null
                        ? "Cannot reach Qdrant at %s: %s. Check that it is running, that this is its gRPC port, and whether it takes http or https."
                                .formatted(address, reason)
                        : "Qdrant at %s refused a request: %s".formatted(address, reason);
        };
    }

    @Override
    public void close() {
        channel.shutdownNow();
    }
}
