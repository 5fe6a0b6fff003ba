package dev.chestnut.bench.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.Objects;

/** JSON over a connection that is kept alive. Java's older client hands nothing between threads, so it adds least. */
record Http(URI server) {
    static final ObjectMapper JSON = new ObjectMapper();

    JsonNode get(String path) throws IOException {
        return reply(open(path));
    }

    JsonNode post(String path, Object json) throws IOException {
        return send("POST", path, "application/json", JSON.writeValueAsBytes(json));
    }

    JsonNode send(String method, String path, String type, byte[] body) throws IOException {
        HttpURLConnection connection = open(path);
        connection.setRequestMethod(method);
        connection.setRequestProperty("Content-Type", type);
        connection.setDoOutput(true);
        try (OutputStream out = connection.getOutputStream()) {
            out.write(body);
        }
        return reply(connection);
    }

    private HttpURLConnection open(String path) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) server.resolve(path).toURL().openConnection(Proxy.NO_PROXY);
        connection.setRequestProperty("Accept", "application/json");
        return connection;
    }

    private static JsonNode reply(HttpURLConnection connection) throws IOException {
        int status = connection.getResponseCode();
        if (status >= HttpURLConnection.HTTP_BAD_REQUEST) {
            try (InputStream in =
                    Objects.requireNonNullElse(connection.getErrorStream(), InputStream.nullInputStream())) {
                throw new IOException(
                        connection.getURL() + " gave " + status + ": " + new String(in.readAllBytes(), UTF_8));
            }
        }
        try (InputStream in = connection.getInputStream()) {
            return JSON.readTree(in.readAllBytes());
        }
    }
}
