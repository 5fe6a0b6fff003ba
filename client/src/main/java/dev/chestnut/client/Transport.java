package dev.chestnut.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends requests, and turns every failure into the exception that the engine would have thrown. */
final class Transport implements AutoCloseable {
    private static final String JSON = "application/json";
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final int MAX_ERROR_BYTES = 1 << 20;
    private static final int BYTES_SENT_UNASKED = 16 << 10;
    private static final Pattern TOKEN = Pattern.compile("\\p{Graph}*");

    private final String url;
    private final String token;
    private final @Nullable Duration timeout;
    private final HttpClient http;

    /** What a request carries. */
    record Body(String contentType, BodyPublisher bytes) {
        static final Body NONE = new Body(JSON, BodyPublishers.noBody());

        static Body of(Object value) {
            return new Body(JSON, BodyPublishers.ofByteArray(Json.bytes(value)));
        }

        static Body ofJsonText(String json) {
            return new Body(JSON, BodyPublishers.ofString(json));
        }
    }

    private record Update(Progress.Step step, long done, long total) {}

    @FunctionalInterface
    private interface ReplyReader<T> {
        T read(InputStream reply) throws IOException;
    }

    Transport(String url, @Nullable String token, @Nullable Duration timeout) {
        this(
                checkUrl(url),
                token == null ? "" : token.strip(),
                timeout,
                HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .connectTimeout(CONNECT_TIMEOUT)
                        .build());
    }

    private Transport(String url, String token, @Nullable Duration timeout, HttpClient http) {
        this.url = url;
        this.token = token;
        this.timeout = timeout;
        this.http = http;
    }

    /** Shares this one's connections, so it needs no closing. */
    Transport withToken(String other) {
        return new Transport(url, other, timeout, http);
    }

    JsonNode get(Route route) {
        return send("GET", route, Body.NONE);
    }

    String getText(Route route) {
        return exchange("GET", route, Body.NONE, JSON, reply -> new String(reply.readAllBytes(), UTF_8));
    }

    JsonNode post(Route route, Object request) {
        return send("POST", route, Body.of(request));
    }

    JsonNode delete(Route route) {
        return send("DELETE", route, Body.NONE);
    }

    JsonNode send(String method, Route route, Body body) {
        return exchange(method, route, body, JSON, Json::parse);
    }

    /** Makes a long call, passing on its progress and the file that it makes, and returns its result. */
    JsonNode stream(Route route, Body body, OutputStream file, Progress progress) {
        return exchange("POST", route, body, "application/x-ndjson", reply -> {
            try (JsonParser events = Json.parser(reply)) {
                while (events.nextToken() != null) {
                    JsonNode event = Json.MAPPER.readTree(events);
                    if (event.has("progress")) {
                        Update update = Json.read(event.get("progress"), Update.class);
                        progress.update(update.step(), update.done(), update.total());
                    } else if (event.has("chunk")) {
                        save(event.get("chunk").binaryValue(), file);
                    } else if (event.has("error")) {
                        throw failure(event.get("error"));
                    } else if (event.has("result")) {
                        // Reading to the end frees the connection for the next call.
                        events.nextToken();
                        return event.get("result");
                    }
                }
            }
            throw new IOException("the reply ended early");
        });
    }

    @Override
    public void close() {
        http.close();
    }

    private <T> T exchange(String method, Route route, Body body, String accept, ReplyReader<T> reader) {
        Deadline deadline = new Deadline(timeout);
        try (deadline) {
            HttpResponse<InputStream> response =
                    http.send(request(method, route, body, accept), HttpResponse.BodyHandlers.ofInputStream());
            try (InputStream reply = deadline.watch(response.body())) {
                if (response.statusCode() / 100 != 2) {
                    throw refusal(response.statusCode(), reply.readNBytes(MAX_ERROR_BYTES));
                }
                return reader.read(reply);
            }
        } catch (ConnectException | HttpConnectTimeoutException e) {
            throw unavailable("Cannot reach " + url + ". Check the URL, and that \"chestnut serve\" is running.", e);
        } catch (IOException e) {
            String fault = e instanceof JsonProcessingException ? "it is cut off, or is not JSON" : e.getMessage();
            String cause = e instanceof HttpTimeoutException || deadline.passed() ? "the timeout ran out" : fault;
            throw unavailable(
                    "No whole reply came from " + url + " (" + cause
                            + "). A write may or may not have been made, and is safe to repeat.",
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unavailable("Interrupted while waiting for " + url + ".", e);
        }
    }

    private HttpRequest request(String method, Route route, Body body, String accept) {
        if (!TOKEN.matcher(token).matches()) {
            throw new ChestnutException(ErrorCode.UNAUTHENTICATED, "The token holds characters that no key has.");
        }
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + route.pathAndQuery()))
                .method(method, body.bytes())
                // A refusal that comes while a large body is being sent is lost with the connection.
                .expectContinue(body.bytes().contentLength() > BYTES_SENT_UNASKED)
                .header("Content-Type", body.contentType())
                .header("Accept", accept)
                // So that each number comes back with the type and scale that the engine gave it.
                .header("Chestnut-Decimals", "marked");
        if (!token.isEmpty()) {
            request.header("Authorization", "Bearer " + token);
        }
        if (timeout != null) {
            request.timeout(timeout);
        }
        return request.build();
    }

    private ChestnutException refusal(int status, byte[] reply) {
        JsonNode error;
        try {
            error = Json.MAPPER.readTree(reply).path("error");
        } catch (IOException notJson) {
            error = MissingNode.getInstance();
        }
        return error.has("code")
                ? failure(error)
                : unavailable(
                        url + " answered with status " + status + ", and not as Chestnut does. Check the URL.", null);
    }

    private static ChestnutException failure(JsonNode error) {
        ErrorCode code = Arrays.stream(ErrorCode.values())
                .filter(known -> known.id().equals(error.path("code").asText()))
                .findFirst()
                .orElse(ErrorCode.INTERNAL);
        return new ChestnutException(code, error.path("message").asText());
    }

    private static void save(byte[] chunk, OutputStream file) {
        try {
            file.write(chunk);
            file.flush();
        } catch (IOException e) {
            throw unavailable("Cannot write the output: " + e.getMessage(), e);
        }
    }

    private static ChestnutException unavailable(String message, @Nullable Exception cause) {
        return new ChestnutException(ErrorCode.UNAVAILABLE, message, cause);
    }

    /** The message leaves the URL out, as a faulty one may hold a password. */
    private static String checkUrl(String url) {
        String advice = "A server's URL looks like http://127.0.0.1:8088, with no user, query or fragment.";
        try {
            URI uri = new URI(url.strip());
            boolean web = "http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme());
            if (!web
                    || uri.getHost() == null
                    || uri.getPort() > 0xFFFF
                    || uri.getUserInfo() != null
                    || uri.getQuery() != null
                    || uri.getFragment() != null) {
                throw new ChestnutException(ErrorCode.INVALID_REQUEST, advice);
            }
            return uri.toString().replaceFirst("/+$", "");
        } catch (URISyntaxException e) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, advice);
        }
    }
}
