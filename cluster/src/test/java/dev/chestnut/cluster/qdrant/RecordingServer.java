package dev.chestnut.cluster.qdrant;

import com.google.common.net.InetAddresses;
import com.google.protobuf.Message;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.MethodDescriptor.PrototypeMarshaller;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCredentials;
import io.grpc.ServerServiceDefinition;
import io.grpc.ServiceDescriptor;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCalls;
import io.qdrant.client.grpc.Collections.ChangeAliases;
import io.qdrant.client.grpc.CollectionsGrpc;
import io.qdrant.client.grpc.Points.UpsertPoints;
import io.qdrant.client.grpc.PointsGrpc;
import io.qdrant.client.grpc.QdrantGrpc;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** Shows what the stand-in can't: it asks for a key, notes each request, and gives empty replies. */
final class RecordingServer implements AutoCloseable {
    static final String HOST = "127.0.0.1";
    static final InetAddress ADDRESS = InetAddresses.forString(HOST);

    private static final Metadata.Key<String> API_KEY = Metadata.Key.of("api-key", Metadata.ASCII_STRING_MARSHALLER);

    private final List<Object> requests = new CopyOnWriteArrayList<>();
    private final AtomicBoolean ignoresNext = new AtomicBoolean();
    private final String key;
    private final Server server;
    private volatile Function<Object, Optional<Status>> refusal = request -> Optional.empty();

    RecordingServer(int port, ServerCredentials credentials, String key) throws IOException {
        this.key = key;
        NettyServerBuilder builder = NettyServerBuilder.forAddress(new InetSocketAddress(ADDRESS, port), credentials);
        for (ServiceDescriptor described : List.of(
                QdrantGrpc.getServiceDescriptor(),
                CollectionsGrpc.getServiceDescriptor(),
                PointsGrpc.getServiceDescriptor())) {
            ServerServiceDefinition.Builder service = ServerServiceDefinition.builder(described);
            described.getMethods().forEach(method -> answer(method, service));
            builder.addService(service.build());
        }
        server = builder.build().start();
    }

    private <Q, R> void answer(MethodDescriptor<Q, R> method, ServerServiceDefinition.Builder service) {
        R empty = ((PrototypeMarshaller<R>) method.getResponseMarshaller()).getMessagePrototype();
        service.addMethod(
                method,
                (ServerCall<Q, R> call, Metadata headers) -> ServerCalls.<Q, R>asyncUnaryCall((request, reply) -> {
                            requests.add(request);
                            if (ignoresNext.getAndSet(false)) {
                                return;
                            }
                            Optional<Status> refused = refusal.apply(request);
                            if (refused.isPresent()) {
                                reply.onError(refused.get().asException());
                            } else if (!Objects.equals(key, headers.get(API_KEY))) {
                                reply.onError(Status.UNAUTHENTICATED
                                        .withDescription("Invalid API key")
                                        .asException());
                            } else if (request instanceof UpsertPoints
                                    && received(ChangeAliases.class).isEmpty()) {
                                reply.onError(Status.NOT_FOUND.asException());
                            } else {
                                reply.onNext(empty);
                                reply.onCompleted();
                            }
                        })
                        .startCall(call, headers));
    }

    void refuse(Class<? extends Message> kind, Status status) {
        refusal = request -> Optional.of(status).filter(unused -> kind.isInstance(request));
    }

    void ignoreNextRequest() {
        ignoresNext.set(true);
    }

    <T extends Message> List<T> received(Class<T> kind) {
        return requests.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    int port() {
        return server.getPort();
    }

    @Override
    public void close() {
        try {
            server.shutdownNow().awaitTermination();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
