package dev.chestnut.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.chestnut.core.schema.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Locale;

/** An OpenAI-compatible model on loopback, whose vectors count a text's letters, and which says what it is told to. */
final class ModelServer implements AutoCloseable {
    private static final int DIMENSIONS = 32;

    private final HttpServer server;
    private volatile String reply = "";

    ModelServer() throws IOException {
        server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", ModelServer::answer);
        server.createContext("/v1/chat/completions", this::chat);
        server.start();
    }

    void say(String text) {
        reply = text;
    }

    private void chat(HttpExchange exchange) throws IOException {
        ObjectNode body = Json.MAPPER.createObjectNode();
        body.putArray("choices").addObject().putObject("message").put("content", reply);
        exchange.getRequestBody().readAllBytes();
        exchange.sendResponseHeaders(200, 0);
        Json.MAPPER.writeValue(exchange.getResponseBody(), body);
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    static ArrayNode vector(String text) {
        int[] counts = new int[DIMENSIONS];
        text.toLowerCase(Locale.ROOT).chars().forEach(letter -> counts[letter % DIMENSIONS]++);
        return Json.MAPPER.valueToTree(counts);
    }

    private static void answer(HttpExchange exchange) throws IOException {
        ObjectNode reply = Json.MAPPER.createObjectNode();
        ArrayNode data = reply.putArray("data");
        for (JsonNode text : Json.MAPPER.readTree(exchange.getRequestBody()).get("input")) {
            data.addObject().put("index", data.size() - 1).set("embedding", vector(text.asText()));
        }
        exchange.sendResponseHeaders(200, 0);
        Json.MAPPER.writeValue(exchange.getResponseBody(), reply);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
