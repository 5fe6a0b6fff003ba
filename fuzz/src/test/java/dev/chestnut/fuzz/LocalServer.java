package dev.chestnut.fuzz;

import static dev.chestnut.fuzz.Oracles.expect;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.api.Chestnut;
import dev.chestnut.server.http.Admission;
import dev.chestnut.server.http.Failures;
import dev.chestnut.server.http.Gatekeeper;
import dev.chestnut.server.http.Guard;
import dev.chestnut.server.http.Metrics;
import dev.chestnut.server.http.Notices;
import dev.chestnut.server.http.Origins;
import dev.chestnut.server.http.Routes;
import dev.chestnut.server.http.ServerLimits;
import dev.chestnut.server.mcp.McpRoutes;
import dev.chestnut.server.trustgraph.Gateway;
import dev.chestnut.server.trustgraph.SocketMessages;
import dev.chestnut.server.v1.V1Api;
import io.javalin.Javalin;
import jakarta.servlet.DispatcherType;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.ee10.servlet.FilterHolder;
import org.eclipse.jetty.http.HttpTester;
import org.eclipse.jetty.server.LocalConnector;

/** The server's routes, behind a connector that has no socket. */
final class LocalServer {
    private static final ServerLimits LIMITS = ServerLimits.DEFAULTS;

    private final List<String> notices = new CopyOnWriteArrayList<>();
    private final Gatekeeper gatekeeper;
    private final SocketMessages sockets;
    private LocalConnector connector;

    LocalServer(Chestnut chestnut) {
        Notices operator = new Notices(notices::add);
        Failures failures = new Failures(operator);
        Admission admission = new Admission(LIMITS);
        gatekeeper = new Gatekeeper(chestnut.keys(), true, Origins.NONE);
        sockets = new SocketMessages(chestnut, gatekeeper, admission, failures, operator);
        Javalin.create(config -> {
                    config.startup.startupWatcherEnabled = false;
                    config.jetty.addConnector((server, http) -> connector = new LocalConnector(server));
                    Routes routes = new Routes(config.routes, chestnut, failures, LIMITS);
                    FilterHolder guard = new FilterHolder(
                            new Guard(gatekeeper, Origins.NONE, admission, new Metrics(admission), failures, routes));
                    config.jetty.modifyServletContextHandler(
                            context -> context.addFilter(guard, "/*", EnumSet.of(DispatcherType.REQUEST)));
                    new V1Api(chestnut, gatekeeper, failures, LIMITS).addTo(routes);
                    new McpRoutes(chestnut, failures).addTo(routes);
                    new Gateway(chestnut, gatekeeper, admission, failures, LIMITS, operator).addTo(routes);
                })
                .start();
    }

    SocketMessages sockets() {
        return sockets;
    }

    /** Sends a request as the owner, since an earlier one may have made a key. */
    HttpTester.Response send(String methodAndPath, String contentType, byte[] body) throws Exception {
        byte[] head = (methodAndPath + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer "
                        + gatekeeper.ownerToken() + "\r\nAccept: application/json\r\nContent-Type: " + contentType
                        + "\r\nContent-Length: " + body.length + "\r\n\r\n")
                .getBytes(UTF_8);
        ByteBuffer request =
                ByteBuffer.allocate(head.length + body.length).put(head).put(body);
        return HttpTester.parseResponse(connector.getResponse(request.flip(), 1, TimeUnit.HOURS));
    }

    /** The operator hears of what the server didn't foresee, whatever the client was told. */
    void expectNoFault() {
        List<String> heard = List.copyOf(notices);
        notices.clear();
        heard.forEach(notice -> expect(!notice.startsWith("A request failed"), "The server failed", notice));
    }
}
