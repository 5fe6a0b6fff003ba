package dev.chestnut.server.trustgraph;

import static io.javalin.http.HandlerType.POST;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.server.http.Admission;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Call;
import dev.chestnut.server.http.Caller;
import dev.chestnut.server.http.Failures;
import dev.chestnut.server.http.Gatekeeper;
import dev.chestnut.server.http.Notices;
import dev.chestnut.server.http.Routes;
import dev.chestnut.server.http.ServerLimits;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;

/** The routes under {@code /api}. Any flow's name is accepted, since there is only one way that rows flow. */
public final class Gateway {
    private static final int IMPORT_BUFFER_BYTES = 256 << 10;

    private final Chestnut chestnut;
    private final Gatekeeper gatekeeper;
    private final Admission admission;
    private final Failures failures;
    private final ServerLimits limits;
    private final Notices notices;
    private final SharedSchemas sharedSchemas;
    private final Services services;
    private final Set<Session> sockets = ConcurrentHashMap.newKeySet();

    public Gateway(
            Chestnut chestnut,
            Gatekeeper gatekeeper,
            Admission admission,
            Failures failures,
            ServerLimits limits,
            Notices notices) {
        this.chestnut = chestnut;
        this.gatekeeper = gatekeeper;
        this.admission = admission;
        this.failures = failures;
        this.limits = limits;
        this.notices = notices;
        this.sharedSchemas = new SharedSchemas(chestnut.schemas(), chestnut.config());
        this.services = new Services(chestnut, sharedSchemas);
    }

    public void addTo(Routes routes) {
        // Whether a request writes depends on its operation, so the services check that.
        routes.forReaders(POST, "/api/v1/flow/{flow}/service/{service}", this::answer);
        routes.forReaders(POST, "/api/v1/{service}", this::answer);
        for (String path : List.of("/api/v1/socket", "/api/socket")) {
            routes.socket(path, this::admitMultiplexed);
        }
        routes.socket("/api/v1/flow/{flow}/import/rows", this::admitImport);
    }

    /** Tells the sockets that are still open why they end. Those that don't read are not waited for. */
    public void closeSockets() {
        List<CompletableFuture<?>> told = new ArrayList<>();
        for (Session socket : sockets) {
            Callback.Completable sent = new Callback.Completable();
            Thread.startVirtualThread(() -> socket.close(StatusCode.SHUTDOWN, "The server is stopping.", sent));
            told.add(sent.exceptionally(clientGone -> null));
        }
        CompletableFuture.allOf(told.toArray(CompletableFuture[]::new))
                .completeOnTimeout(null, 1, TimeUnit.SECONDS)
                .join();
    }

    /** Errors go out with status 200, because the Python clients drop the body of any other reply. */
    private void answer(Call call) throws IOException {
        String service = call.path("service");
        Object reply;
        try {
            Arguments request = call.arguments();
            reply = services.answer(service, Sender.of(call.caller(), null, request), request);
        } catch (RuntimeException e) {
            ChestnutException failure = failures.explain(e);
            reply = Map.of("error", Services.Failure.of(service, failure));
        }
        call.reply(reply);
    }

    private Session.Listener admitMultiplexed(Context upgrade) {
        Credentials credentials = Credentials.offeredIn(upgrade, gatekeeper);
        if (!credentials.token().isEmpty()) {
            credentials.identify();
        }
        requireRoom();
        return new SocketListener(
                session -> new MultiplexedSocket(session, credentials, services, admission, failures, limits, chestnut),
                sockets);
    }

    /** An importing client notices a refused upgrade and nothing later, so all that can be checked is checked here. */
    private Session.Listener admitImport(Context upgrade) throws IOException {
        Credentials credentials = Credentials.offeredIn(upgrade, gatekeeper);
        Caller caller = credentials.identify();
        caller.requireWriteAccess();
        requireRoom();
        // Rows in the system's buffers are rows that the client takes for sent, and they grow to megabytes if let.
        EndPoint connection = ServletContextRequest.getServletContextRequest(upgrade.req())
                .getServletChannel()
                .getEndPoint();
        if (connection.getTransport() instanceof SocketChannel channel) {
            channel.setOption(StandardSocketOptions.SO_RCVBUF, IMPORT_BUFFER_BYTES);
        }
        String workspace = upgrade.queryParam("workspace");
        Sender sender = new Sender(caller, workspace == null || workspace.isEmpty() ? null : workspace, null);
        return new SocketListener(session -> importing(session, credentials, sender), sockets);
    }

    private void requireRoom() {
        admission.refuseIfFull();
        if (sockets.size() >= limits.sockets()) {
            throw Admission.busy();
        }
    }

    private Conversation importing(Session session, Credentials credentials, Sender sender) {
        try {
            Importer importer = new Importer(chestnut, sharedSchemas, failures, notices);
            return new ImportSocket(session, credentials, sender, importer, admission, limits, chestnut);
        } catch (IOException e) {
            notices.line("Cannot begin an import, for lack of a temporary file: " + e);
            throw new UncheckedIOException(e);
        }
    }
}
