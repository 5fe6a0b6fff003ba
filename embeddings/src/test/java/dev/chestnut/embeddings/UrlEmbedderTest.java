package dev.chestnut.embeddings;

import static dev.chestnut.embeddings.Failing.assertUnavailable;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.spi.Embedder;
import dev.chestnut.core.spi.EmbedderContract;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlEmbedderTest extends EmbedderContract {
    private static final Map<String, String> WITH_KEY = Map.of("CHESTNUT_MODEL_KEY", "sesame");

    private final List<JsonNode> requests = new CopyOnWriteArrayList<>();

    private final List<String> notices = new CopyOnWriteArrayList<>();

    @AutoClose
    private final MockServer server = new MockServer(this::serve);

    @Override
    protected Embedder open() {
        return open(Map.of());
    }

    private Embedder open(Map<String, String> variables) {
        return new Embedders(notices::add, new Environment(variables, Duration.ofMinutes(1), Duration.ZERO))
                .open(server.url() + "#tiny");
    }

    @BeforeEach
    void resetServer() {
        server.answerWith(this::serve);
        server.paths.clear();
        requests.clear();
        notices.clear();
    }

    /** Answers last text first, and with vectors of any length, as the API allows. */
    private void serve(HttpExchange exchange) throws IOException {
        serve(exchange, Json.MAPPER.readTree(exchange.getRequestBody()));
    }

    private void refuse(int status, Predicate<String> unwanted) {
        server.answerWith(exchange -> {
            JsonNode request = Json.MAPPER.readTree(exchange.getRequestBody());
            if (request.path("input").valueStream().map(JsonNode::asText).anyMatch(unwanted)) {
                MockServer.reply(exchange, status, "{\"error\": \"not that\"}");
            } else {
                serve(exchange, request);
            }
        });
    }

    private void serve(HttpExchange exchange, JsonNode request) throws IOException {
        requests.add(request);
        List<Map<String, Object>> data = new ArrayList<>();
        for (JsonNode text : request.path("input")) {
            double[] vector = new Random(text.asText().hashCode()).doubles(3).toArray();
            data.addFirst(Map.of("index", data.size(), "embedding", vector));
        }
        MockServer.reply(exchange, 200, Json.MAPPER.writeValueAsBytes(Map.of("data", data)));
    }

    @Test
    void eachDistinctTextIsSentOnceInBatches() {
        List<String> texts =
                IntStream.range(0, 210).mapToObj(i -> "lot " + i % 70).toList();

        assertThat(embedder.embed(texts)).hasSize(210);

        assertThat(server.paths).containsOnly("/v1/embeddings");
        assertThat(requests).map(request -> request.path("model").asText()).containsOnly("tiny");
        assertThat(requests).map(request -> request.path("input").size()).containsExactlyInAnyOrder(32, 32, 6);
        assertThat(requests.stream().flatMap(request -> request.path("input").valueStream()))
                .map(JsonNode::asText)
                .containsExactlyInAnyOrderElementsOf(texts.subList(0, 70));
    }

    private void beBusy(int times) {
        AtomicInteger left = new AtomicInteger(times);
        server.answerWith(exchange -> {
            int turn = left.getAndDecrement();
            if (turn > 0) {
                exchange.getResponseHeaders().set("Retry-After", "0");
                MockServer.reply(exchange, turn % 2 == 0 ? 503 : 429, "slow down");
            } else {
                serve(exchange);
            }
        });
    }

    @Test
    void aBusyServerIsAskedFourTimesAtMost() {
        float[] expected = vectorOf("oak");
        beBusy(3);
        assertThat(vectorOf("oak")).isEqualTo(expected);

        beBusy(4);
        assertUnavailable(() -> vectorOf("oak"), "HTTP 429 (slow down)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | {"data": [{"embedding": [1, 2]}]}                | a vector of 2 numbers after one of 3
            200 | {"data": []}                                     | 0 vectors for 1 text
            200 | {"data": [{"embedding": [0, 0, 0]}]}             | all zeros or not finite
            200 | {"data": [{"embedding": [1e99, 0, 0]}]}          | all zeros or not finite
            200 | {"data": [{"embedding": "AACAPw=="}]}            | not a list of numbers
            200 | {"data": [{"index": 1, "embedding": [1, 2, 3]}]} | impossible "index": 1
            200 | {"embeddings": [[1, 2, 3]]}                      | no "data" list
            200 | <html>Welcome</html>                             | not JSON
            404 | {"error": {"message": "no model\\nby that name"}} | HTTP 404 (no model by that name)
            402 | {"error": "no credit"}                           | HTTP 402 (no credit)
            307 | moved                                            | HTTP 307
            """)
    void aBadReplyIsExplainedAndNotRetried(int status, String body, String message) {
        server.answerWith(exchange -> MockServer.reply(exchange, status, body));

        assertUnavailable(() -> vectorOf("oak"), message);
        assertThat(server.paths).hasSize(1);
    }

    @Test
    void theKeyIsSentButNeverQuoted() {
        server.answerWith(exchange -> MockServer.reply(
                exchange, 401, "Refused " + exchange.getRequestHeaders().getFirst("Authorization")));

        assertUnavailable(
                () -> open(WITH_KEY), "HTTP 401 (Refused Bearer ***)", "Put a valid key in CHESTNUT_MODEL_KEY");
        assertUnavailable(() -> open(Map.of("CHESTNUT_MODEL_KEY", "two\nlines")), "character that no key has");
    }

    @Test
    void aServerThatIsSilentOrGoneFailsTheOpening() {
        Embedders impatient = new Embedders(notice -> {}, new Environment(Map.of(), Duration.ofMillis(50)));
        String url;
        try (MockServer silent = new MockServer(exchange -> MockServer.await(new CountDownLatch(1)))) {
            url = silent.url();
            assertUnavailable(() -> impatient.open(url), "did not answer in time");
        }
        assertUnavailable(() -> impatient.open(url), "can't be reached");
    }

    @Test
    void aServerErrorOrABrokenReplyIsTriedAgain() {
        float[] expected = vectorOf("oak");
        AtomicInteger turn = new AtomicInteger();
        server.answerWith(exchange -> {
            switch (turn.getAndIncrement()) {
                case 0 -> MockServer.reply(exchange, 500, "oops");
                case 1 -> {
                    exchange.sendResponseHeaders(200, 100);
                    exchange.getResponseBody().write('{');
                    exchange.getResponseBody().flush();
                    throw new IOException("the line drops");
                }
                default -> serve(exchange);
            }
        });

        assertThat(vectorOf("oak")).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 413, 422, 500})
    void aTextThatIsTooLongForTheServerIsShortened_andTheOthersAreNot(int status) {
        List<float[]> expected = embedder.embed(List.of("a".repeat(200), "栗".repeat(157), "oak"));
        refuse(status, text -> text.getBytes(UTF_8).length > 512);

        assertThat(embedder.embed(List.of("a".repeat(200), "栗".repeat(630), "oak")))
                .containsExactlyElementsOf(expected);
    }

    @Test
    void aTextThatIsRefusedAtAnyLengthIsSkippedAndNamed() {
        float[] oak = vectorOf("oak");
        refuse(400, text -> text.contains("yew"));
        Map<String, String> refusals = new HashMap<>();

        List<Optional<float[]>> vectors = embedder.embedOrSkip(List.of("yew tree", "oak"), refusals::put);

        assertThat(vectors.getFirst()).isEmpty();
        assertThat(vectors.getLast().orElseThrow()).isEqualTo(oak);
        assertThat(refusals).containsOnlyKeys("yew tree");
        assertThat(notices).singleElement().asString().contains("\"yew tree\"", "HTTP 400 (not that)");
        assertThatThrownBy(() -> vectorOf("yew tree")).hasMessageContaining("\"yew tree\"");
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 500})
    void aServerThatRefusesEverythingHasNoTextSkipped(int status) {
        refuse(status, text -> true);

        assertUnavailable(
                () -> embedder.embedOrSkip(List.of("oak", "ash"), (text, reason) -> {}),
                "HTTP " + status + " (not that)");
        assertThat(notices).isEmpty();
    }
}
