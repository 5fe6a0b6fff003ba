package dev.chestnut.embeddings;

import static dev.chestnut.embeddings.Failing.assertUnavailable;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import com.sun.net.httpserver.HttpExchange;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HubTest {
    private static final String MODEL = "acme/tiny";
    private static final String GRAPH = "/acme/tiny/resolve/main/onnx/model.onnx";
    private static final String TOKENIZER = "/acme/tiny/resolve/main/tokenizer.json";

    private final Map<String, byte[]> files =
            new ConcurrentHashMap<>(Map.of(GRAPH, TinyModel.graph(), TOKENIZER, TinyModel.TOKENIZER.getBytes(UTF_8)));
    private final List<String> notices = new CopyOnWriteArrayList<>();
    private final Map<String, String> variables = new HashMap<>();

    @AutoClose
    private final MockServer server = new MockServer(this::serve);

    @TempDir
    Path home;

    @BeforeEach
    void pointAtTheMock() {
        variables.put("XDG_CACHE_HOME", home.toString());
        variables.put("HF_ENDPOINT", server.url() + "/");
    }

    private void serve(HttpExchange exchange) throws IOException {
        byte[] file = files.get(exchange.getRequestURI().getPath());
        MockServer.reply(exchange, file == null ? 404 : 200, file == null ? new byte[0] : file);
    }

    private Path fetch(Map<String, Map<String, String>> pins) {
        Environment environment = new Environment(variables);
        try {
            return new Hub(environment, new Cache(environment.cacheFolder()), notices::add, pins).folder(MODEL);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path fetch() {
        return fetch(Map.of());
    }

    private void assertNothingIsKept() {
        try (Stream<Path> all = Files.walk(home)) {
            assertThat(all.filter(Files::isRegularFile))
                    .allMatch(file -> file.toString().endsWith(".lock"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void aModelIsFetchedOnceWithItsConfigurationAndThenNeedsNoHub() {
        files.put("/acme/tiny/resolve/main/1_Pooling/config.json", "{}".getBytes(UTF_8));

        Path folder = fetch();
        server.paths.clear();

        assertThat(folder).isEqualTo(home.resolve("chestnut/models/acme/tiny")).isEqualTo(fetch());
        assertThat(folder.resolve("onnx/model.onnx")).hasBinaryContent(TinyModel.graph());
        assertThat(folder.resolve("1_Pooling/config.json")).hasContent("{}");
        assertThat(server.paths).isEmpty();
        assertThat(notices)
                .singleElement()
                .asString()
                .startsWith("Fetching the model acme/tiny (1 MB) from localhost:");
    }

    @Test
    void redirectsAreFollowedButNotForEver() {
        server.answerWith(exchange -> {
            exchange.getResponseHeaders().set("Location", "/elsewhere");
            MockServer.reply(exchange, 302, "");
        });
        assertUnavailable(this::fetch, "too many redirects");

        files.put("/elsewhere", files.remove(GRAPH));
        server.answerWith(exchange -> {
            if (exchange.getRequestURI().getPath().equals(GRAPH)) {
                exchange.getResponseHeaders().set("Location", "/elsewhere");
                MockServer.reply(exchange, 307, "");
            } else {
                serve(exchange);
            }
        });
        assertThat(fetch().resolve("onnx/model.onnx")).hasBinaryContent(TinyModel.graph());
    }

    @Test
    void aDefaultModelWithTheWrongChecksumIsDiscarded() {
        server.answerWith(exchange -> MockServer.reply(exchange, 200, "<html>Sign in to the network</html>"));

        assertUnavailable(
                () -> new Embedders(notices::add, new Environment(variables)).open("all-MiniLM-L6-v2"),
                Embedders.DEFAULT_MODEL,
                "wrong SHA-256");
        assertNothingIsKept();
    }

    @Test
    void aPinnedFileThatIsDamagedInTheCacheIsFetchedAgain() throws IOException {
        var pins = Map.of(
                MODEL,
                Map.of(
                        "onnx/model.onnx",
                        Hashing.sha256().hashBytes(TinyModel.graph()).toString()));
        Path graph = fetch(pins).resolve("onnx/model.onnx");
        fetch(pins);
        Files.writeString(graph, "damaged");

        fetch(pins);

        assertThat(graph).hasBinaryContent(TinyModel.graph());
        assertThat(server.paths).filteredOn(GRAPH::equals).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {GRAPH, TOKENIZER})
    void aDownloadThatIsCutShortKeepsNothingAndTheNextTryWorks(String file) {
        server.answerWith(exchange -> {
            if (!exchange.getRequestURI().getPath().equals(file)) {
                serve(exchange);
                return;
            }
            exchange.sendResponseHeaders(200, files.get(file).length);
            exchange.getResponseBody().write(files.get(file), 0, 10);
            exchange.getResponseBody().flush();
            throw new IOException("the line drops");
        });
        assertUnavailable(this::fetch, "could not be fetched", "cut short");
        assertNothingIsKept();

        server.answerWith(this::serve);
        assertThat(fetch().resolve("tokenizer.json")).hasContent(TinyModel.TOKENIZER);
    }

    @Test
    void aHubThatFailsOrLacksAFileIsNamed() {
        files.remove(TOKENIZER);
        assertUnavailable(this::fetch, "localhost", "has no tokenizer.json");
        files.remove(GRAPH);
        assertUnavailable(this::fetch, "has no such model");
        server.answerWith(exchange -> MockServer.reply(exchange, 500, "oops"));
        assertUnavailable(this::fetch, "HTTP 500");
        assertNothingIsKept();
    }

    @Test
    void withNoNetworkOneLineSaysWhatToDo() {
        server.close();

        assertUnavailable(this::fetch, "could not be fetched from localhost", "Check the network, or set HF_ENDPOINT");
        assertThat(notices).isEmpty();
    }

    @Test
    void offlineModeUsesOnlyTheCache() {
        variables.put("HF_HUB_OFFLINE", "1");
        assertUnavailable(this::fetch, "HF_HUB_OFFLINE is set");
        assertThat(server.paths).isEmpty();

        variables.remove("HF_HUB_OFFLINE");
        Path folder = fetch();
        variables.put("HF_HUB_OFFLINE", "1");
        assertThat(fetch()).isEqualTo(folder);
    }

    @Test
    void aCacheThatCannotBeWrittenIsNamed() throws IOException {
        Files.writeString(home.resolve("chestnut"), "a file in the way");

        assertUnavailable(this::fetch, "XDG_CACHE_HOME");
    }

    @Test
    void twoProcessesShareOneDownloadAndNoLibraryPrintsAnything() throws IOException, InterruptedException {
        CountDownLatch downloading = new CountDownLatch(1);
        CountDownLatch bothStarted = new CountDownLatch(1);
        server.answerWith(exchange -> {
            downloading.countDown();
            MockServer.await(bothStarted);
            serve(exchange);
        });
        Process first = OpenModel.start(MODEL, variables);
        downloading.await();
        Process second = OpenModel.start(MODEL, variables);

        try (BufferedReader firstSays = first.inputReader(UTF_8);
                BufferedReader secondSays = second.inputReader(UTF_8)) {
            assertThat(secondSays.readLine()).isEqualTo("Waiting for another process to fetch the model acme/tiny.");
            bothStarted.countDown();

            assertThat(firstSays.readLine()).startsWith("Fetching the model acme/tiny");
            assertThat(firstSays.lines()).containsExactly("2");
            assertThat(secondSays.lines()).containsExactly("2");
            assertThat(server.paths).containsOnlyOnce(GRAPH, TOKENIZER);
        } finally {
            first.destroy();
            second.destroy();
            first.waitFor();
            second.waitFor();
        }
    }
}
