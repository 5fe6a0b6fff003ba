package dev.chestnut.server.mcp;

import static io.javalin.http.HandlerType.POST;

import dev.chestnut.api.Chestnut;
import dev.chestnut.server.http.Call;
import dev.chestnut.server.http.Failures;
import dev.chestnut.server.http.Json;
import dev.chestnut.server.http.Routes;
import io.javalin.http.Context;
import io.modelcontextprotocol.modern.McpHttp.Headers;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** MCP's Streamable HTTP, as one ordinary route: so the server's keys, limits and metrics hold for it too. */
public final class McpRoutes {
    private final Chestnut chestnut;
    private final Failures failures;
    private @Nullable Protocol protocol;

    public McpRoutes(Chestnut chestnut, Failures failures) {
        this.chestnut = chestnut;
        this.failures = failures;
    }

    public void addTo(Routes routes) {
        routes.forReaders(POST, "/mcp", this::answer);
    }

    private void answer(Call call) throws IOException {
        Context http = call.context();
        Reach reach = new Reach(call.tenant(), http.queryParam("collection"));
        Optional<Response> response = protocol().answer(call.body(), reach, request -> checkHeaders(http, request));
        http.status(response.map(Response::status).orElse(202));
        if (response.isPresent()) {
            call.output(Json.MEDIA_TYPE).write(Protocol.bytes(response.get()));
        }
    }

    /** Made on first use, so that a server that no agent calls never loads the SDK. */
    private synchronized Protocol protocol() {
        if (protocol == null) {
            protocol = new Protocol(chestnut, failures);
        }
        return protocol;
    }

    private static Optional<Response> checkHeaders(Context http, Message request) {
        if (request.isModern()) {
            return checkRepeatedInHeaders(http, request);
        }
        String version = http.header(Headers.MCP_PROTOCOL_VERSION);
        return version == null
                        || HandshakeServer.VERSIONS.contains(version)
                        || request.method().equals("initialize")
                ? Optional.empty()
                : Optional.of(Response.refusal(
                        request.id(),
                        ErrorCodes.INVALID_REQUEST,
                        "A request that names no version in _meta must have one of these: "
                                + String.join(", ", HandshakeServer.VERSIONS) + "."));
    }

    /** Proxies act on these headers, so a request must do what they say. */
    private static Optional<Response> checkRepeatedInHeaders(Context http, Message request) {
        Map<String, @Nullable Object> repeated = new LinkedHashMap<>();
        repeated.put(Headers.MCP_PROTOCOL_VERSION, request.version());
        repeated.put(Headers.MCP_METHOD, request.method());
        if (request.method().equals("tools/call")) {
            repeated.put(Headers.MCP_NAME, request.params().get("name"));
        }
        return repeated.keySet().stream()
                .filter(header -> !Objects.equals(repeated.get(header), http.header(header)))
                .findFirst()
                .map(header -> Response.refusal(
                        request.id(),
                        ErrorCodes.HEADER_MISMATCH,
                        "The header " + header + " must repeat what the request's body says."));
    }
}
