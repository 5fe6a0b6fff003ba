package dev.chestnut.server;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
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
import dev.chestnut.server.reconcile.ReconcileRoutes;
import dev.chestnut.server.trustgraph.Gateway;
import dev.chestnut.server.v1.V1Api;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Serves a {@link Chestnut} over HTTP and WebSockets. */
public final class ChestnutServer implements AutoCloseable {
    public static final String DEFAULT_HOST = "127.0.0.1";
    public static final int DEFAULT_PORT = 8088;

    private final PlatformThreads threads = new PlatformThreads();
    private final Origins origins;
    private final Admission admission;
    private final Notices notices;
    private final Gateway gateway;
    private final Javalin javalin;
    private final URI url;
    private final @Nullable Advertisement advertisement;
    private boolean closed;

    private ChestnutServer(Builder settings) {
        Chestnut chestnut = settings.chestnut;
        origins = settings.origins;
        InetAddress address = resolve(settings.host);
        if (!address.isLoopbackAddress() && !chestnut.keys().required()) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "Cannot listen on " + settings.host + " with no keys, since anyone could then read and change"
                            + " the data. Run \"chestnut keys create\" first, or listen on " + DEFAULT_HOST + ".");
        }
        Gatekeeper gatekeeper = new Gatekeeper(chestnut.keys(), address.isLoopbackAddress(), origins);
        notices = new Notices(settings.notices);
        admission = new Admission(settings.limits);
        Failures failures = new Failures(notices);
        gateway = new Gateway(threads.around(chestnut), gatekeeper, admission, failures, settings.limits, notices);
        javalin = Javalin.create(config -> {
            JettySetup.configure(config, address, settings.port, settings.limits);
            mount(config, chestnut, gatekeeper, failures, settings.limits);
        });
        JettySetup.start(javalin, settings.host, settings.port);
        url = url(address, javalin.port());
        try {
            advertisement = settings.dataFolder == null
                    ? null
                    : Advertisement.publish(settings.dataFolder, new RunningServer(url, gatekeeper.ownerToken()));
        } catch (ChestnutException e) {
            javalin.stop();
            throw e;
        }
    }

    public static Builder builder(Chestnut chestnut) {
        return new Builder(chestnut);
    }

    /** Where this machine reaches the server. */
    public URI url() {
        return url;
    }

    /** Refuses new requests, lets those in flight finish, and stops. The {@link Chestnut} stays open. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        if (advertisement != null) {
            advertisement.close();
        }
        int unfinished = admission.drain();
        if (unfinished > 0) {
            notices.line("Stopping with " + unfinished + " requests unfinished.");
        }
        gateway.closeSockets();
        javalin.stop();
        threads.close();
    }

    /** Each method and path that answers, such as {@code GET /v1/status}. */
    List<String> routes() {
        return javalin.unsafe.internalRouter.allHttpHandlers().stream()
                .filter(parsed -> parsed.endpoint.method.isHttpMethod())
                .map(parsed -> parsed.endpoint.method.name() + " " + parsed.endpoint.path)
                .toList();
    }

    private void mount(
            JavalinConfig config, Chestnut chestnut, Gatekeeper gatekeeper, Failures failures, ServerLimits limits) {
        Metrics metrics = new Metrics(admission);
        Routes routes = new Routes(config.routes, chestnut, failures, limits);
        JettySetup.guard(config, new Guard(gatekeeper, origins, admission, metrics, failures, routes));
        new OperatorRoutes(chestnut, admission, metrics).addTo(routes);
        new V1Api(chestnut, gatekeeper, failures, limits).addTo(routes);
        new ReconcileRoutes(chestnut, origins).addTo(routes);
        new McpRoutes(chestnut, failures).addTo(routes);
        gateway.addTo(routes);
        ConsoleRoutes.addTo(routes);
    }

    private static InetAddress resolve(String host) {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST, "Cannot listen on \"" + host + "\": no such host.", e);
        }
    }

    private static URI url(InetAddress bound, int port) {
        String host = bound.isAnyLocalAddress() ? DEFAULT_HOST : bound.getHostAddress();
        try {
            return new URI("http", null, host, port, null, null, null);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Starts from the defaults. */
    public static final class Builder {
        private final Chestnut chestnut;
        private String host = DEFAULT_HOST;
        private int port = DEFAULT_PORT;
        private Origins origins = Origins.NONE;
        private @Nullable Path dataFolder;
        private Consumer<String> notices = line -> {};
        private ServerLimits limits = ServerLimits.DEFAULTS;

        private Builder(Chestnut chestnut) {
            this.chestnut = chestnut;
        }

        /** Anything but a loopback address needs a key. */
        public Builder host(String host) {
            this.host = host;
            return this;
        }

        /** Zero takes any free port. */
        public Builder port(int port) {
            if (port < 0 || port > 0xFFFF) {
                throw new ChestnutException(ErrorCode.INVALID_REQUEST, "A port is from 0 to 65535, not " + port + ".");
            }
            this.port = port;
            return this;
        }

        /** Lets the pages of these sites, such as {@code http://127.0.0.1:3333}, call the server. Keys still apply. */
        public Builder allowOrigins(List<String> origins) {
            this.origins = new Origins(origins);
            return this;
        }

        /** Lets {@link RunningServer#find} find the server in this folder. */
        public Builder advertiseIn(Path dataFolder) {
            this.dataFolder = dataFolder;
            return this;
        }

        /** Hears what an operator should know and no client can be told. It never hears a token. */
        public Builder notices(Consumer<String> notices) {
            this.notices = notices;
            return this;
        }

        Builder limits(ServerLimits limits) {
            this.limits = limits;
            return this;
        }

        public ChestnutServer start() {
            return new ChestnutServer(this);
        }
    }
}
