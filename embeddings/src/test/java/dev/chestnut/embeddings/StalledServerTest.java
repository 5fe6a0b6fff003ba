package dev.chestnut.embeddings;

import static dev.chestnut.embeddings.Failing.assertUnavailable;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import dev.chestnut.core.spi.Embedder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A model's server that has been answering, and then falls silent. */
class StalledServerTest {
    private static final String REPLY = "{\"data\": [{\"embedding\": [0, 1]}]}";
    private static final HttpHandler ANSWERS = exchange -> MockServer.reply(exchange, 200, REPLY);

    /** A JVM's first exchange can outlast the short timeout on a busy machine. */
    @BeforeAll
    static void warmUp() {
        try (MockServer server = new MockServer(ANSWERS)) {
            new Embedders(notice -> {}, new Environment(Map.of(), Duration.ofMinutes(1)))
                    .open(server.url())
                    .close();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theCallFailsInTimeAndTheNextSucceeds(boolean inMidReply) {
        Embedders impatient = new Embedders(notice -> {}, new Environment(Map.of(), Duration.ofSeconds(2)));
        try (MockServer server = new MockServer(ANSWERS);
                Embedder embedder = impatient.open(server.url())) {
            server.answerWith(exchange -> {
                if (inMidReply) {
                    exchange.sendResponseHeaders(200, REPLY.length());
                    exchange.getResponseBody().write(REPLY.getBytes(UTF_8), 0, REPLY.length() / 2);
                    exchange.getResponseBody().flush();
                }
                MockServer.await(new CountDownLatch(1));
            });
            assertUnavailable(() -> embedder.embed(List.of("oak")), "did not answer in time");

            server.answerWith(ANSWERS);
            assertThat(embedder.embed(List.of("oak")).getFirst()).containsExactly(0, 1);
        }
    }
}
