package dev.chestnut.server.http;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.ee10.servlet.ServletContextResponse;
import org.eclipse.jetty.util.Fields;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/**
 * Stands before every route and servlet. Unless a request is for a route that was declared public, it needs a
 * {@link Caller} and a place among the requests in flight.
 */
public final class Guard implements Filter {
    /** Holds a key in the URL, on the routes whose clients can send no header. */
    public static final String KEY_PARAMETER = "token";

    private final Gatekeeper gatekeeper;
    private final Origins origins;
    private final Admission admission;
    private final Metrics metrics;
    private final Failures failures;
    private final Routes routes;

    public Guard(
            Gatekeeper gatekeeper,
            Origins origins,
            Admission admission,
            Metrics metrics,
            Failures failures,
            Routes routes) {
        this.gatekeeper = gatekeeper;
        this.origins = origins;
        this.admission = admission;
        this.metrics = metrics;
        this.failures = failures;
        this.routes = routes;
    }

    @Override
    public void doFilter(ServletRequest servletRequest, ServletResponse servletResponse, FilterChain chain)
            throws IOException, ServletException {
        HttpServletRequest request = (HttpServletRequest) servletRequest;
        HttpServletResponse response = (HttpServletResponse) servletResponse;
        long start = System.nanoTime();
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
        response.setHeader("Cache-Control", "no-store");
        origins.addHeaders(request, response);
        try {
            pass(request, response, chain);
        } catch (ChestnutException refusal) {
            failures.send(request, response, refusal);
        } finally {
            metrics.record(Routes.matched(request), response.getStatus(), System.nanoTime() - start);
        }
    }

    private void pass(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        boolean local = gatekeeper.isLocal(request);
        if (gatekeeper.isOpen()) {
            Gatekeeper.requireLocal(local);
        }
        // Jetty checks no part of a path after a semicolon, and a route would take that part for a name.
        decode("path", request.getRequestURI());
        // Javalin drops a parameter that it can't decode, which would turn a garbled tenant into the default one.
        Fields query = decode("query", request.getQueryString());
        if (origins.answerPreflight(request, response)) {
            return;
        }
        if (routes.isPublic(request)) {
            chain.doFilter(request, response);
            return;
        }
        identify(request, query, local).attachTo(request);
        try (Admission.Ticket unused = admission.admit()) {
            chain.doFilter(request, response);
            if (!request.isAsyncStarted()) {
                announceCloseIfUnread(request, response);
                // The last bytes must be out before a stopping server counts the request as done.
                ServletContextResponse.getServletContextResponse(response).closeOutput();
            }
        }
    }

    private Caller identify(HttpServletRequest request, Fields query, boolean local) {
        String inUrl = query.getValue(KEY_PARAMETER);
        if (inUrl == null || !routes.takesKeyInUrl(request)) {
            return gatekeeper.identify(Gatekeeper.bearerToken(request.getHeader("Authorization")), local);
        }
        Caller caller = gatekeeper.identify(inUrl, local);
        if (!caller.readOnly()) {
            throw new ChestnutException(
                    ErrorCode.FORBIDDEN, "A key in a URL must be read-only, since URLs are saved and passed on.");
        }
        return caller;
    }

    /** A body that was left unread ends its connection. A client that is not told so sends its next request there. */
    private static void announceCloseIfUnread(HttpServletRequest request, HttpServletResponse response) {
        if (!response.isCommitted()
                && !ServletContextRequest.getServletContextRequest(request)
                        .getHttpInput()
                        .consumeAvailable()) {
            response.setHeader("Connection", "close");
        }
    }

    private static Fields decode(String part, @Nullable String text) {
        Fields fields = new Fields(true);
        try {
            if (text != null) {
                UrlEncoded.decodeUtf8To(text, 0, text.length(), fields);
            }
            return fields;
        } catch (IllegalArgumentException e) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST, "The URL's " + part + " is not percent-encoded UTF-8.", e);
        }
    }
}
