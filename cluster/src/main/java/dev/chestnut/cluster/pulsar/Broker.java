package dev.chestnut.cluster.pulsar;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Option;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.pulsar.client.api.AuthenticationFactory;
import org.apache.pulsar.client.api.ClientBuilder;
import org.apache.pulsar.client.api.CompressionType;
import org.apache.pulsar.client.api.Consumer;
import org.apache.pulsar.client.api.ConsumerBuilder;
import org.apache.pulsar.client.api.Producer;
import org.apache.pulsar.client.api.PulsarClient;
import org.apache.pulsar.client.api.PulsarClientException;
import org.apache.pulsar.client.api.SubscriptionInitialPosition;
import org.apache.pulsar.client.api.SubscriptionType;
import org.apache.pulsar.client.impl.MultiplierRedeliveryBackoff;
import org.apache.pulsar.client.impl.PulsarClientImpl;
import org.apache.pulsar.common.api.proto.CommandGetTopicsOfNamespace.Mode;
import org.apache.pulsar.common.naming.NamespaceName;
import org.jspecify.annotations.Nullable;

/** The connection to Pulsar. It is made on first use, so a process that only reads needs no Pulsar. */
final class Broker implements AutoCloseable {
    /** Just under a broker's default limit, which also counts the properties. */
    static final int MOST_BYTES = 5_000_000;

    static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final int TIMEOUT_SECONDS = 20;

    /** A request that finds the queue full is lost, as nothing stores it. */
    private static final int REQUESTS_QUEUED = 10_000;

    private static final String PARKED_SUBSCRIPTION = "parked";

    private final PulsarSettings settings;
    private final Map<String, Producer<byte[]>> producers = new ConcurrentHashMap<>();
    private @Nullable PulsarClient client;

    Broker(PulsarSettings settings) {
        this.settings = settings;
    }

    /** Returns once the broker has stored the message. */
    void send(TopicKind kind, Address address, Map<String, String> properties, byte[] body) {
        Producer<byte[]> producer = producers.computeIfAbsent(topic(kind, address), topic -> producer(kind, address));
        await(producer.newMessage().properties(properties).value(body).sendAsync());
    }

    /** Joins the shared subscription of all workers of this kind. */
    Consumer<byte[]> subscribe(Worker worker, Address address) {
        return inNamespace(() -> consumer(worker.input(), address, worker.subscription(address))
                // The queue is kept short, since no other process can take a message that is waiting in it.
                .receiverQueueSize(worker.input().isPersistent() ? 1 : REQUESTS_QUEUED)
                .acknowledgmentGroupTime(0, TimeUnit.MILLISECONDS)
                .negativeAckRedeliveryBackoff(MultiplierRedeliveryBackoff.builder()
                        .minDelayMs(FIRST_PAUSE.toMillis())
                        .maxDelayMs(LONGEST_PAUSE.toMillis())
                        .build())
                .subscribeAsync());
    }

    /** The addresses at which a kind of topic exists. The client has this lookup, though not in its interface. */
    List<Address> addresses(TopicKind kind) {
        return inNamespace(() -> ((PulsarClientImpl) client())
                        .getLookup()
                        .getTopicsUnderNamespace(
                                NamespaceName.get(settings.tenant(), kind.namespace()),
                                kind.isPersistent() ? Mode.PERSISTENT : Mode.NON_PERSISTENT,
                                null,
                                null))
                .getTopics()
                .stream()
                .flatMap(topic -> kind.addressOf(settings.tenant(), topic).stream())
                .toList();
    }

    String topic(TopicKind kind, Address address) {
        return kind.topic(settings.tenant(), address);
    }

    private Producer<byte[]> producer(TopicKind kind, Address address) {
        String topic = topic(kind, address);
        Producer<byte[]> producer = inNamespace(() -> client().newProducer()
                .topic(topic)
                .enableBatching(false)
                .compressionType(CompressionType.LZ4)
                .sendTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .blockIfQueueFull(true)
                .createAsync());
        try {
            // Pulsar keeps a message only for the subscriptions that exist, and a stage may have no worker yet.
            subscriptionsOf(kind, address).stream()
                    .map(name -> consumer(kind, address, name)
                            .startPaused(true)
                            .subscribeAsync()
                            .thenCompose(Consumer::closeAsync))
                    .toList()
                    .forEach(this::await);
        } catch (ChestnutException e) {
            var unused = producer.closeAsync();
            throw e;
        }
        return producer;
    }

    private static List<String> subscriptionsOf(TopicKind kind, Address address) {
        return kind == TopicKind.PARKED
                ? List.of(PARKED_SUBSCRIPTION)
                : Arrays.stream(Worker.values())
                        .filter(worker -> worker.input() == kind)
                        .map(worker -> worker.subscription(address))
                        .toList();
    }

    private ConsumerBuilder<byte[]> consumer(TopicKind kind, Address address, String subscription) {
        return client().newConsumer()
                .topic(topic(kind, address))
                .subscriptionName(subscription)
                .subscriptionType(SubscriptionType.Shared)
                .subscriptionInitialPosition(SubscriptionInitialPosition.Earliest);
    }

    /** Pulsar makes topics on use, but not their namespaces. */
    private <T> T inNamespace(Supplier<CompletableFuture<T>> request) {
        try {
            return await(request.get());
        } catch (ChestnutException e) {
            if (!String.valueOf(e.getMessage()).matches("(?is).*namespace.*(not found|does not exist).*")) {
                throw e;
            }
            URI adminUrl = settings.adminUrl();
            if (adminUrl == null) {
                throw new ChestnutException(
                        ErrorCode.UNAVAILABLE,
                        "Pulsar lacks one of the namespaces %1$s/flow, %1$s/request and %1$s/response. Make them, or give %2$s."
                                .formatted(settings.tenant(), Option.PULSAR_ADMIN_URL),
                        e);
            }
            new Admin(settings, adminUrl).createNamespaces();
            return await(request.get());
        }
    }

    @CanIgnoreReturnValue
    private <T> T await(CompletableFuture<T> reply) {
        try {
            return reply.join();
        } catch (CompletionException | CancellationException e) {
            throw failure(e);
        }
    }

    private ChestnutException failure(Exception e) {
        Throwable cause = Throwables.getRootCause(e);
        String reason = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
        return new ChestnutException(
                cause instanceof PulsarClientException.InvalidMessageException
                        ? ErrorCode.LIMIT_EXCEEDED
                        : ErrorCode.UNAVAILABLE,
                "Cannot use Pulsar at %s: %s".formatted(settings.url(), reason),
                e);
    }

    private synchronized PulsarClient client() {
        if (client == null) {
            ClientBuilder builder = PulsarClient.builder()
                    .serviceUrl(settings.url())
                    .operationTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                    .maxBackoffInterval(LONGEST_PAUSE.toSeconds(), TimeUnit.SECONDS)
                    .keepAliveInterval(LONGEST_PAUSE.toSecondsPart(), TimeUnit.SECONDS)
                    .enableTlsHostnameVerification(true);
            Optional.ofNullable(settings.token())
                    .map(AuthenticationFactory::token)
                    .ifPresent(builder::authentication);
            Optional.ofNullable(settings.listener()).ifPresent(builder::listenerName);
            Optional.ofNullable(settings.trustedCertificates())
                    .map(Path::toString)
                    .ifPresent(builder::tlsTrustCertsFilePath);
            try {
                client = builder.build();
            } catch (PulsarClientException | IllegalArgumentException e) {
                throw failure(e);
            }
        }
        return client;
    }

    /** Every send has been answered and every consumer closed, so this need not wait out the client's two quiet seconds. */
    @Override
    public synchronized void close() {
        if (client != null) {
            var unused = client.closeAsync();
        }
    }
}
