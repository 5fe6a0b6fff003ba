package dev.chestnut.embeddings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Ints;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.core.port.Embedder;
import dev.chestnut.core.schema.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;

/** A model behind OpenAI's embeddings API, which most model servers speak. */
final class UrlEmbedder implements Embedder {
    /** The most that every common server takes by default. */
    private static final int TEXTS_PER_REQUEST = 32;

    private static final int REQUESTS_AT_ONCE = 4;
    private static final int MAX_TEXT_LENGTH = 1000;
    private static final int MAX_REPLY_BYTES = 16 << 20;
    private static final int ATTEMPTS = 4;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final int MAX_PAUSE_SECONDS = 20;
    private static final Set<Integer> BUSY = Set.of(429, 502, 503, 504);
    private static final ObjectReader READER =
            Json.MAPPER.reader().without(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private final Endpoint endpoint;
    private final Environment environment;
    private final int dimension;
    private final Workers workers = new Workers(REQUESTS_AT_ONCE);
    private volatile boolean closed;

    /** Embeds one word, to fail now if the server can't, and to learn the vectors' size. */
    UrlEmbedder(Endpoint endpoint, Environment environment) {
        this.endpoint = endpoint;
        this.environment = environment;
        if (environment.modelKey().filter(key -> !key.matches("\\p{Graph}+")).isPresent()) {
            throw failure(Environment.KEY_VARIABLE + " holds a space or another character that no key has");
        }
        this.dimension = request(List.of("chestnut")).getFirst().length;
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        return Texts.embedDistinct(texts, distinct -> {
            checkOpen();
            List<List<String>> batches = Lists.partition(distinct, TEXTS_PER_REQUEST);
            List<Integer> numbers = IntStream.range(0, batches.size()).boxed().toList();
            AtomicReferenceArray<List<float[]>> replies = new AtomicReferenceArray<>(batches.size());
            workers.forEach(numbers, number -> replies.set(number, checkSizes(request(batches.get(number)))));
            return numbers.stream().map(replies::get).flatMap(List::stream).toList();
        });
    }

    private List<float[]> checkSizes(List<float[]> vectors) {
        for (float[] vector : vectors) {
            if (vector.length != dimension) {
                throw failure("it gave a vector of " + vector.length + " numbers after one of " + dimension);
            }
        }
        return vectors;
    }

    private List<float[]> request(List<String> texts) {
        try {
            byte[] body = body(texts);
            for (int attempt = 1; ; attempt++) {
                checkOpen();
                HttpURLConnection reply = post(body);
                int status = reply.getResponseCode();
                if (status == HttpURLConnection.HTTP_OK) {
                    return vectors(READER.readTree(read(reply.getInputStream())), texts.size());
                }
                String complaint = complaint(reply);
                if (!BUSY.contains(status) || attempt == ATTEMPTS) {
                    throw failure("it answered HTTP " + status + complaint + advice(status));
                }
                Thread.sleep(pause(reply, attempt));
            }
        } catch (JsonProcessingException e) {
            throw failure("its reply is not JSON. Check that the URL is that of an OpenAI-compatible API");
        } catch (SocketTimeoutException e) {
            throw failure("it did not answer in time");
        } catch (IOException | IllegalArgumentException e) {
            throw Unavailable.because(endpoint.name(), "it can't be reached (" + Unavailable.describe(e) + ")", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("the wait for it was interrupted");
        }
    }

    private byte[] body(List<String> texts) throws JsonProcessingException {
        ObjectNode body = Json.MAPPER.createObjectNode();
        if (endpoint.model() != null) {
            body.put("model", endpoint.model());
        }
        // OpenAI refuses an empty text.
        texts.stream()
                .map(text -> text.isBlank() ? " " : Texts.head(text, MAX_TEXT_LENGTH))
                .forEach(body.putArray("input")::add);
        return Json.MAPPER.writeValueAsBytes(body);
    }

    private HttpURLConnection post(byte[] body) throws IOException {
        HttpURLConnection connection = environment.connect(endpoint.uri());
        connection.setRequestProperty("Content-Type", "application/json");
        environment.modelKey().ifPresent(key -> connection.setRequestProperty("Authorization", "Bearer " + key));
        connection.setDoOutput(true);
        try (OutputStream out = connection.getOutputStream()) {
            out.write(body);
        }
        return connection;
    }

    private List<float[]> vectors(JsonNode reply, int count) {
        JsonNode data = reply.path("data");
        if (!data.isArray()) {
            throw failure("its reply has no \"data\" list. Check that the URL is that of an OpenAI-compatible API");
        }
        if (data.size() != count) {
            throw failure("it gave " + data.size() + " vectors for " + count + (count == 1 ? " text" : " texts"));
        }
        float[][] vectors = new float[count][];
        for (int i = 0; i < count; i++) {
            int position = data.get(i).path("index").asInt(i);
            if (position < 0 || position >= count || vectors[position] != null) {
                throw failure("its reply has a repeated or impossible \"index\": " + position);
            }
            vectors[position] = vector(data.get(i).path("embedding"));
        }
        return List.of(vectors);
    }

    private float[] vector(JsonNode numbers) {
        if (!numbers.isArray() || numbers.isEmpty() || !numbers.valueStream().allMatch(JsonNode::isNumber)) {
            throw failure("its reply has an \"embedding\" that is not a list of numbers");
        }
        float[] vector = new float[numbers.size()];
        for (int i = 0; i < vector.length; i++) {
            vector[i] = numbers.get(i).floatValue();
        }
        return Texts.normalize(endpoint.name(), vector);
    }

    /** The server's own explanation, without the key, which some repeat. */
    private String complaint(HttpURLConnection reply) throws IOException {
        byte[] body = read(Objects.requireNonNullElseGet(reply.getErrorStream(), InputStream::nullInputStream));
        String text = new String(body, UTF_8);
        try {
            JsonNode error = READER.readTree(text).path("error");
            text = error.isTextual() ? error.asText() : error.path("message").asText(text);
        } catch (JsonProcessingException notJson) {
            // Plain text is quoted as it is.
        }
        String said = text;
        String safe =
                environment.modelKey().map(key -> said.replace(key, "***")).orElse(said);
        return safe.isBlank() ? "" : " (" + Unavailable.quote(safe) + ")";
    }

    private String advice(int status) {
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED || status == HttpURLConnection.HTTP_FORBIDDEN) {
            return ". Put a valid key in " + Environment.KEY_VARIABLE;
        }
        return endpoint.model() == null && status / 100 == 4 && !BUSY.contains(status)
                ? ". If the server needs a model's name, end the URL with #name"
                : "";
    }

    private static Duration pause(HttpURLConnection reply, int attempt) {
        Integer asked = Ints.tryParse(Objects.requireNonNullElse(reply.getHeaderField("Retry-After"), ""));
        return asked == null
                ? FIRST_PAUSE.multipliedBy(1L << (2 * (attempt - 1)))
                : Duration.ofSeconds(Math.clamp(asked, 0, MAX_PAUSE_SECONDS));
    }

    private byte[] read(InputStream body) throws IOException {
        try (body) {
            byte[] bytes = ByteStreams.limit(body, MAX_REPLY_BYTES + 1).readAllBytes();
            if (bytes.length > MAX_REPLY_BYTES) {
                throw failure("its reply is larger than " + (MAX_REPLY_BYTES >> 20) + " MiB");
            }
            return bytes;
        }
    }

    private void checkOpen() {
        if (closed) {
            throw failure("it has been closed");
        }
    }

    private ChestnutException failure(String reason) {
        return Unavailable.because(endpoint.name(), reason);
    }

    /** Servers' vectors vary in their last digits, so a swap of the model behind one name shows only in their size. */
    @Override
    public String fingerprint() {
        return Cache.sha256(endpoint.name() + " " + dimension);
    }

    @Override
    public void close() {
        closed = true;
        workers.close();
    }
}
