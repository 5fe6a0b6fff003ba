package dev.chestnut.server;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Option;
import dev.chestnut.server.http.Failures;
import dev.chestnut.server.http.Json;
import dev.chestnut.server.http.Routes;
import dev.chestnut.server.http.ServerLimits;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import org.eclipse.jetty.ee10.servlet.FilterHolder;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.websocket.core.server.WebSocketServerComponents;
import org.jspecify.annotations.Nullable;

/** The settings of Javalin and Jetty. */
final class JettySetup {
    /** Room for the longest names, escaped, and for GraphQL in a URL. */
    private static final int HEADER_BYTES = 32 << 10;

    private static final int SPARE_THREADS = 64;

    private JettySetup() {}

    static void configure(JavalinConfig config, InetAddress address, int port, ServerLimits limits) {
        // A thread for every connection if need be, so that slow clients can't take them all.
        QueuedThreadPool threads = new QueuedThreadPool(limits.connections() + SPARE_THREADS);
        threads.setName("chestnut-http");
        config.jetty.threadPool = threads;
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.http.prefer405over404 = true;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.jetty.addConnector((server, http) -> {
            http.setSendServerVersion(false);
            http.setRequestHeaderSize(HEADER_BYTES);
            // A name in a path is any text, slashes and dots included. Routes match the raw path, and name no file.
            http.setUriCompliance(UriCompliance.from(EnumSet.of(
                    UriCompliance.Violation.AMBIGUOUS_PATH_SEPARATOR,
                    UriCompliance.Violation.AMBIGUOUS_PATH_SEGMENT,
                    UriCompliance.Violation.AMBIGUOUS_PATH_ENCODING,
                    UriCompliance.Violation.SUSPICIOUS_PATH_CHARACTERS)));
            ServerConnector connector = new ServerConnector(server, new HttpConnectionFactory(http));
            connector.setHost(address.getHostAddress());
            connector.setPort(port);
            connector.setIdleTimeout(limits.idle().toMillis());
            connector.setAcceptQueueSize(limits.connections());
            connector.addEventListener(new Trickles(connector, limits.idle()));
            server.addBean(new NetworkConnectionLimit(limits.connections(), connector));
            return connector;
        });
        config.jetty.modifyServer(server -> server.setErrorHandler(new JsonErrors()));
        config.jetty.modifyWebSocketServletFactory(factory ->
                factory.addMapping("/*", (upgrade, response) -> Routes.listenerOf(upgrade.getHttpServletRequest())));
        config.jetty.modifyServletContextHandler(context -> {
            context.getServletHandler().setDecodeAmbiguousURIs(true);
            context.setErrorHandler(new JsonErrors());
            // Compression would let an importing client run far ahead of what is stored, and then stop waiting for it.
            config.jetty.modifyWebSocketServletFactory(
                    unused -> WebSocketServerComponents.getWebSocketComponents(context)
                            .getExtensionRegistry()
                            .unregister("permessage-deflate"));
        });
    }

    /** Puts a filter before every servlet, WebSocket upgrades included. */
    static void guard(JavalinConfig config, Filter guard) {
        FilterHolder holder = new FilterHolder(guard);
        holder.setAsyncSupported(true);
        config.jetty.modifyServletContextHandler(
                context -> context.addFilter(holder, "/*", EnumSet.of(DispatcherType.REQUEST)));
    }

    static void start(Javalin javalin, String host, int port) {
        try {
            javalin.start();
        } catch (Exception e) {
            throw new ChestnutException(
                    ErrorCode.UNAVAILABLE,
                    "Cannot listen on " + host + " port " + port + ": "
                            + Failures.rootOf(e).getMessage() + ". Choose another with " + Option.HOST + " or "
                            + Option.PORT + ".",
                    e);
        }
    }

    /** Gives the requests that Jetty itself refuses the same error shape as the rest. */
    private static final class JsonErrors extends ErrorHandler {
        @Override
        public boolean errorPageForMethod(String method) {
            return true;
        }

        @Override
        protected void generateResponse(
                Request request,
                Response response,
                int status,
                String message,
                @Nullable Throwable cause,
                Callback callback) {
            ChestnutException failure = Failures.ofStatus(status, status < 500 ? message : "The server failed.");
            response.getHeaders().put(HttpHeader.CONTENT_TYPE, Json.MEDIA_TYPE);
            // Jetty ends the connection after a request that it can't parse, and says so only if it got far enough.
            response.getHeaders().put(HttpHeader.CONNECTION, "close");
            response.write(true, ByteBuffer.wrap(Json.bytes(Failures.body(failure))), callback);
        }
    }
}
