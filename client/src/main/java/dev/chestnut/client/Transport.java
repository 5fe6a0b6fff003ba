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
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends requests, and turns every failure into the exception that the engine would have thrown. */
final class Transport implements AutoCloseable {
    /** The event that carries a call's file. */
    static final String CHUNK = "chunk";

    private static final String JSON = "application/json";
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final int MAX_ERROR_BYTES = 1 << 20;
    private static final int BYTES_SENT_UNASKED = 16 << 10;

    /** What a proxy answers while the server behind it is away. */
    private static final Set<Integer> GATEWAY_FAILURES = Set.of(502, 503, 504);

    private static final Pattern TOKEN = Pattern.compile("\\p{Graph}*");

    private final String url;
    private final String token;
    private final @Nullable Duration timeout;
    private final Retries retries;
    private final HttpClient http;

    /** What a request carries. */
    record Body(
            String contentType,
            BodyPublisher bytes,
            @Nullable String idempotencyKey) {
        static final Body NONE = new Body(JSON, BodyPublishers.noBody());

        Body(String contentType, BodyPublisher bytes) {
            this(contentType, bytes, null);
        }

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

    Transport(String url, @Nullable String token, @Nullable Duration timeout, Retries retries) {
        this(
                checkUrl(url),
                token == null ? "" : token.strip(),
                timeout,
                retries,
                HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .connectTimeout(CONNECT_TIMEOUT)
                        .build());
    }

    private Transport(String url, String token, @Nullable Duration timeout, Retries retries, HttpClient http) {
        this.retries = retries;
        this.url = url;
        this.token = token;
        this.timeout = timeout;
        this.http = http;
    }

    /** Shares this one's connections, so it needs no closing. */
    Transport withToken(String other) {
        return new Transport(url, other, timeout, retries, http);
    }

    JsonNode get(Route route) {
        return retries.run(() -> attempt("GET", route, Body.NONE, JSON, Json::parse));
    }

    String getText(Route route) {
        return retries.run(
                () -> attempt("GET", route, Body.NONE, JSON, reply -> new String(reply.readAllBytes(), UTF_8)));
    }

    /** Posts a request that changes nothing, and so may be sent again. */
    JsonNode read(Route route, Object request) {
        Body body = Body.of(request);
        return retries.run(
                () -> attempt("POST", route, body, JSON, Json::parse),
                // GraphQL reports a store's failure inside its reply.
                reply -> reply.at("/errors/0/extensions/code").asText().equals(ErrorCode.UNAVAILABLE.id()));
    }

    /** Posts a change that the server makes once, however often it is sent under its key. */
    JsonNode write(Route route, Object request, String idempotencyKey) {
        Body body = new Body(JSON, Body.of(request).bytes(), idempotencyKey);
        return retries.run(() -> attempt("POST", route, body, JSON, Json::parse));
    }

    JsonNode post(Route route, Object request) {
        return send("POST", route, Body.of(request));
    }

    JsonNode delete(Route route) {
        return send("DELETE", route, Body.NONE);
    }

    /** Sends a request once. */
    JsonNode send(String method, Route route, Body body) {
        return Retries.NONE.run(() -> attempt(method, route, body, JSON, Json::parse));
    }

    /** Makes a long call, passing on its progress and the file that it makes, and returns its result. */
    JsonNode stream(Route route, Body body, OutputStream file, Progress progress) {
        return stream(route, body, Map.of(CHUNK, file), progress);
    }

    /** Likewise, with a file for each kind of event that carries one. */
    JsonNode stream(Route route, Body body, Map<String, OutputStream> files, Progress progress) {
        return Retries.NONE.run(() -> follow(route, body, files, () -> {}, progress));
    }

    /** Makes a long call that changes nothing. It may be sent again until the first of its file has been passed on. */
    JsonNode download(Route route, Object request, OutputStream file) {
        Body body = Body.of(request);
        AtomicBoolean begun = new AtomicBoolean();
        return retries.run(() -> {
            try {
                return follow(route, body, Map.of(CHUNK, file), () -> begun.set(true), Progress.NONE);
            } catch (Retries.Transient e) {
                throw begun.get() ? e.failure() : e;
            }
        });
    }

    private JsonNode follow(
            Route route, Body body, Map<String, OutputStream> files, Runnable onChunk, Progress progress) {
        return attempt("POST", route, body, "application/x-ndjson", reply -> {
            try (JsonParser events = Json.parser(reply)) {
                while (events.nextToken() != null) {
                    JsonNode event = Json.MAPPER.readTree(events);
                    if (event.has("progress")) {
                        Update update = Json.read(event.get("progress"), Update.class);
                        progress.update(update.step(), update.done(), update.total());
                    } else if (event.has("error")) {
                        throw failure(event.get("error"));
                    } else if (event.has("result")) {
                        // Reading to the end frees the connection for the next call.
                        events.nextToken();
                        return event.get("result");
                    }
                    for (Map.Entry<String, OutputStream> file : files.entrySet()) {
                        if (event.has(file.getKey())) {
                            onChunk.run();
                            save(event.get(file.getKey()).binaryValue(), file.getValue());
                        }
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

    /** To be run by {@link Retries}. A timeout is the caller's own limit, so it is never marked as transient. */
    private <T> T attempt(String method, Route route, Body body, String accept, ReplyReader<T> reader) {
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
            ChestnutException failure =
                    unavailable("Cannot reach " + url + ". Check the URL, and that \"chestnut serve\" is running.", e);
            throw e instanceof ConnectException ? new Retries.Transient(failure) : failure;
        } catch (IOException e) {
            String fault = e instanceof JsonProcessingException ? "it is cut off, or is not JSON" : e.getMessage();
            boolean late = e instanceof HttpTimeoutException || deadline.passed();
            ChestnutException failure = unavailable(
                    "No whole reply came from " + url + " (" + (late ? "the timeout ran out" : fault)
                            + "). A change may or may not have been made.",
                    e);
            throw late ? failure : new Retries.Transient(failure);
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
        if (body.idempotencyKey() != null) {
            request.header("Idempotency-Key", body.idempotencyKey());
        }
        if (timeout != null) {
            request.timeout(timeout);
        }
        return request.build();
    }

    private RuntimeException refusal(int status, byte[] reply) {
        JsonNode error;
        try {
            error = Json.MAPPER.readTree(reply).path("error");
        } catch (IOException notJson) {
            error = MissingNode.getInstance();
        }
        if (error.has("code")) {
            return failure(error);
        }
        ChestnutException failure = unavailable(
                url + " answered with status " + status + ", and not as Chestnut does. Check the URL.", null);
        return GATEWAY_FAILURES.contains(status) ? new Retries.Transient(failure) : failure;
    }

    private static RuntimeException failure(JsonNode error) {
        ErrorCode code = Arrays.stream(ErrorCode.values())
                .filter(known -> known.id().equals(error.path("code").asText()))
                .findFirst()
                .orElse(ErrorCode.INTERNAL);
        ChestnutException failure =
                new ChestnutException(code, error.path("message").asText());
        return code == ErrorCode.UNAVAILABLE ? new Retries.Transient(failure) : failure;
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
