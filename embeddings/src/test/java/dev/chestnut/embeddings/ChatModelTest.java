package dev.chestnut.embeddings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.spi.LanguageModel.Message;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChatModelTest {
    private static final String KEY = "open-sesame-1234";
    private static final Map<String, String> WITH_KEY = Map.of("CHESTNUT_LANGUAGE_MODEL_KEY", KEY);
    private static final String SAYING = "{\"choices\": [{\"message\": {\"content\": \"%s\"}}]}";

    @AutoClose
    private final MockServer server = new MockServer(exchange -> MockServer.reply(
            exchange, 200, SAYING.formatted(exchange.getRequestHeaders().getFirst("Authorization"))));

    private String reply(Map<String, String> variables, Duration timeout) {
        return new ChatModel(server.url() + "#tiny", new Environment(variables, timeout, Duration.ZERO))
                .reply(List.of(new Message("user", "Hello")), Map.of("type", "object"));
    }

    private String reply(Map<String, String> variables) {
        return reply(variables, Duration.ofMinutes(1));
    }

    @Test
    void sendsItsOwnKey_andNeverRepeatsIt() {
        assertThat(reply(WITH_KEY)).isEqualTo("Bearer ***");
        assertThat(reply(Map.of("CHESTNUT_MODEL_KEY", KEY))).isEqualTo("null");
        assertThat(server.paths).containsOnly("/v1/chat/completions");
    }

    @Test
    void leavesOutATemperatureThatIsRefused() {
        server.answerWith(exchange -> {
            boolean given = new String(exchange.getRequestBody().readAllBytes(), UTF_8).contains("temperature");
            MockServer.reply(exchange, given ? 400 : 200, given ? "Unsupported temperature" : SAYING.formatted("Hi"));
        });

        assertThat(reply(Map.of())).isEqualTo("Hi");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            401 | Refused open-sesame-1234 | HTTP 401 (Refused ***). Put a valid key in CHESTNUT_LANGUAGE_MODEL_KEY
            400 | {"error": {"message": "Too\\nlong"}} | HTTP 400 (Too long)
            503 | Loading | HTTP 503 (Loading)
            200 | <html> | not JSON
            200 | {"choices": []} | no "choices"
            """)
    void aFailure_isOneLine(int status, String body, String expected) {
        server.answerWith(exchange -> MockServer.reply(exchange, status, body));

        assertThatThrownBy(() -> reply(WITH_KEY)).isInstanceOfSatisfying(ChestnutException.class, failure -> {
            assertThat(failure.code()).isEqualTo(ErrorCode.MODEL_UNAVAILABLE);
            assertThat(failure.getMessage()).hasLineCount(1).contains(expected).doesNotContain(KEY);
        });
    }

    @Test
    void aSilentServer_timesOut() {
        server.answerWith(exchange -> MockServer.await(new CountDownLatch(1)));

        assertThatThrownBy(() -> reply(Map.of(), Duration.ofMillis(50))).hasMessageContaining("did not answer in time");
    }

    @ParameterizedTest
    @CsvSource({"http://me:sesame@localhost/v1", "http://localhost/v1?key=sesame", "sesame"})
    void aUrlThatMayHoldAKey_isRefusedUnquoted(String url) {
        assertThatThrownBy(() -> ChatModel.at(url, Map.of()))
                .hasMessageContaining("CHESTNUT_LANGUAGE_MODEL_KEY")
                .hasMessageNotContaining("sesame");
    }
}
