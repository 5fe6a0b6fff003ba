package dev.chestnut.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.chestnut.core.schema.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** An OpenAI-compatible chat endpoint on loopback. It gives its replies in turn, and then repeats the last. */
public final class ScriptedChat implements AutoCloseable {
    private final Deque<String> replies = new ArrayDeque<>();
    private final List<JsonNode> requests = new ArrayList<>();
    private final HttpServer server;

    public ScriptedChat(String... replies) {
        say(replies);
        try {
            server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                    0,
                    "/v1/chat/completions",
                    this::answer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1#scripted";
    }

    /** Starts a new script, in which single quotes stand for double ones. */
    public synchronized void say(String... script) {
        requests.clear();
        replies.clear();
        List.of(script).forEach(reply -> replies.add(reply.replace('\'', '"')));
    }

    /** Those since the script began. */
    public synchronized List<JsonNode> requests() {
        return List.copyOf(requests);
    }

    private synchronized void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            requests.add(Json.MAPPER.readTree(exchange.getRequestBody()));
            String content = replies.size() > 1 ? replies.remove() : replies.element();
            byte[] body = Json.MAPPER.writeValueAsBytes(
                    Map.of("choices", List.of(Map.of("message", Map.of("role", "assistant", "content", content)))));
            exchange.getResponseHeaders().add("Connection", "close");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
