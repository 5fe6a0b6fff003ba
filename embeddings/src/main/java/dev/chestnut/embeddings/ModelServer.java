package dev.chestnut.embeddings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.ByteStreams;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.core.schema.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Sends requests to a server that speaks OpenAI's API. Safe for many threads. */
final class ModelServer {
    private static final int MAX_REPLY_BYTES = 16 << 20;

    /** What servers answer to a text that they won't take. Some give 500 for one that is too long. */
    private static final Set<Integer> ABOUT_THE_TEXTS = Set.of(400, 413, 422, 500);

    private static final ObjectReader READER =
            Json.MAPPER.reader().without(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private final Endpoint endpoint;
    private final Environment environment;
    private final Optional<String> key;

    /** A failure that the request's texts may have caused. */
    static final class Refusal extends Exception {
        private static final long serialVersionUID = 1L;

        Refusal(String reason) {
            super(reason);
        }

        String reason() {
            return String.valueOf(getMessage());
        }
    }

    ModelServer(Endpoint endpoint, Environment environment) {
        this.endpoint = endpoint;
        this.environment = environment;
        this.key = environment.key(endpoint.api());
        if (key.filter(given -> !given.matches("\\p{Graph}+")).isPresent()) {
            throw failure(endpoint.api().keyVariable() + " holds a space or another character that no key has");
        }
    }

    /** One vector for each text. */
    List<float[]> request(List<String> texts) throws Refusal {
        ObjectNode body = Json.MAPPER.createObjectNode();
        // OpenAI refuses an empty text.
        texts.stream().map(text -> text.isBlank() ? " " : text).forEach(body.putArray("input")::add);
        return vectors(send(body), texts.size());
    }

    /** Adds the model's name to a request, and returns the reply. A failure that may pass is tried again first. */
    JsonNode send(ObjectNode request) throws Refusal {
        if (endpoint.model() != null) {
            request.put("model", endpoint.model());
        }
        try {
            byte[] body = Json.MAPPER.writeValueAsBytes(request);
            Retries retries = new Retries(environment);
            while (true) {
                try {
                    HttpURLConnection reply = post(body);
                    int status = reply.getResponseCode();
                    if (status == HttpURLConnection.HTTP_OK) {
                        return READER.readTree(readWhole(reply));
                    }
                    String reason = "it answered HTTP " + status + complaint(reply);
                    if (retries.after(reply)) {
                        continue;
                    }
                    if (ABOUT_THE_TEXTS.contains(status)) {
                        throw new Refusal(reason + advice(status));
                    }
                    throw failure(reason + advice(status));
                } catch (IOException e) {
                    if (e instanceof JsonProcessingException || !retries.after(e)) {
                        throw e;
                    }
                }
            }
        } catch (JsonProcessingException e) {
            throw failure("its reply is not JSON. Check that the URL is that of an OpenAI-compatible API");
        } catch (SocketTimeoutException e) {
            throw failure("it did not answer in time");
        } catch (IOException | IllegalArgumentException e) {
            throw Unavailable.because(endpoint.name(), "it can't be reached (" + Unavailable.describe(e) + ")", e);
        }
    }

    private HttpURLConnection post(byte[] body) throws IOException {
        HttpURLConnection connection = environment.connect(endpoint.uri());
        connection.setRequestProperty("Content-Type", "application/json");
        key.ifPresent(given -> connection.setRequestProperty("Authorization", "Bearer " + given));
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
        String safe = key.map(given -> said.replace(given, "***")).orElse(said);
        return safe.isBlank() ? "" : " (" + Unavailable.quote(safe) + ")";
    }

    private String advice(int status) {
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED || status == HttpURLConnection.HTTP_FORBIDDEN) {
            return ". Put a valid key in " + endpoint.api().keyVariable();
        }
        return endpoint.model() == null && Set.of(400, 404, 422).contains(status)
                ? ". If the server needs a model's name, end the URL with #name"
                : "";
    }

    /** The connection doesn't report a reply that ends before its stated length. */
    private byte[] readWhole(HttpURLConnection reply) throws IOException {
        byte[] bytes = read(reply.getInputStream());
        if (bytes.length < reply.getContentLengthLong()) {
            throw new IOException("its reply was cut short");
        }
        return bytes;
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

    private ChestnutException failure(String reason) {
        return Unavailable.because(endpoint.name(), reason);
    }
}
