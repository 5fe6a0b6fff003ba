package dev.chestnut.server.mcp;

import dev.chestnut.server.http.Json;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON-RPC message from a client, parsed within the server's limits and with every digit of its numbers. */
record Message(Map<String, ?> members) {

    /** JSON of any other shape than an object, a batch included, becomes a message with no members. */
    static Message parse(String json) {
        return new Message(Parsed.object(Json.parse(json)));
    }

    @Nullable
    Object id() {
        Object id = members.get("id");
        return id instanceof String || id instanceof Integer || id instanceof Long ? id : null;
    }

    String method() {
        return members.get("method") instanceof String method ? method : "";
    }

    Map<String, ?> params() {
        return Parsed.object(members.get("params"));
    }

    boolean isRequest() {
        return "2.0".equals(members.get("jsonrpc")) && !method().isEmpty() && id() != null;
    }

    /** A notification or a response. Neither is answered, and a server that keeps no state has no use for them. */
    boolean needsNoAnswer() {
        return method().isEmpty()
                ? members.containsKey("result") || members.containsKey("error")
                : !members.containsKey("id");
    }

    /** From MCP 2026-07-28 on there is no handshake, and each request names its version instead. */
    @Nullable
    Object version() {
        return Parsed.objectAt(members, "params", "_meta").get(MetaKeys.PROTOCOL_VERSION);
    }

    boolean isModern() {
        return version() != null || method().equals("server/discover");
    }
}
