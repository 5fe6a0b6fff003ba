package dev.chestnut.server.mcp;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.server.http.Failures;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * Answers MCP messages, whatever carries them.
 *
 * <p>The SDK has one server for the versions with a handshake and another for those without, and each of its transports
 * serves only one of them. A client may speak either, so this hands each message to the server for its kind.
 */
final class Protocol {
    static final String NAME = "chestnut";
    static final String VERSION =
            Objects.requireNonNullElse(Protocol.class.getPackage().getImplementationVersion(), "unknown");

    static final McpJsonMapper JSON = new JacksonMcpJsonMapper(JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build());

    /** The tools check their own arguments, in words that a model can act on. */
    static final JsonSchemaValidator NO_VALIDATION =
            (schema, value) -> JsonSchemaValidator.ValidationResponse.asValid("");

    private final HandshakeServer handshake;
    private final ModernServer modern;

    Protocol(Chestnut chestnut, Failures failures) {
        Tools tools = new Tools(chestnut, failures);
        handshake = new HandshakeServer(tools);
        modern = new ModernServer(tools);
    }

    /** Empty for a message that gets no answer. {@code check} may refuse a request before it is run. */
    Optional<Response> answer(String json, Reach reach, Function<Message, Optional<Response>> check) {
        Message message;
        try {
            message = Message.parse(json);
        } catch (ChestnutException e) {
            return Optional.of(Response.refusal(null, ErrorCodes.PARSE_ERROR, String.valueOf(e.getMessage())));
        }
        if (message.needsNoAnswer()) {
            return Optional.empty();
        }
        if (!message.isRequest()) {
            return Optional.of(Response.refusal(
                    message.id(),
                    ErrorCodes.INVALID_REQUEST,
                    "Send one JSON-RPC request at a time, with \"jsonrpc\": \"2.0\", an id and a method."));
        }
        return check.apply(message).or(() -> Optional.of(run(message, reach)));
    }

    static byte[] bytes(Response response) {
        try {
            return JSON.writeValueAsBytes(response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Reach reachIn(McpTransportContext context) {
        return (Reach) Objects.requireNonNull(context.get(Reach.class.getName()));
    }

    private Response run(Message request, Reach reach) {
        McpTransportContext context = McpTransportContext.create(Map.of(Reach.class.getName(), reach));
        return request.isModern() ? modern.answer(request, context) : handshake.answer(request, context);
    }
}
