package dev.chestnut.server.mcp;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON-RPC response.
 *
 * @param status what HTTP answers it with
 */
record Response(int status, Object body) {

    /** For a message that can't be taken as a request at all. */
    static Response refusal(@Nullable Object id, int code, String message) {
        Map<String, @Nullable Object> body = new LinkedHashMap<>();
        body.put("jsonrpc", "2.0");
        body.put("id", id);
        body.put("error", Map.of("code", code, "message", message));
        return new Response(400, body);
    }
}
