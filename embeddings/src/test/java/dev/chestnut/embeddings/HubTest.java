package dev.chestnut.embeddings;

import static dev.chestnut.embeddings.Failing.assertUnavailable;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.hash.Hashing;
import com.sun.net.httpserver.HttpExchange;
import dev.chestnut.core.spi.Embedder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    private static final String POOLING = "/acme/tiny/resolve/main/1_Pooling/config.json";

    private final Map<String, byte[]> files = new ConcurrentHashMap<>(Map.of(
            GRAPH,
            TinyModel.graph(),
            TOKENIZER,
            TinyModel.TOKENIZER.getBytes(UTF_8),
            POOLING,
            "{\"pooling_mode\": \"mean\"}".getBytes(UTF_8)));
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

    private Environment environment() {
        return new Environment(variables, Duration.ofMinutes(1), Duration.ZERO);
    }

    private float[] vectorOf(String text) {
        try (Embedder embedder = new Embedders(notices::add, environment()).open(MODEL)) {
            return embedder.embed(List.of(text)).getFirst();
        }
    }

    private void publish(String model, String file, String content) {
        files.put("/" + model + "/resolve/main/" + file, content.getBytes(UTF_8));
    }

    /** Honours ranges, and drops the line after so many bytes of each answer. */
    private void serveAtMost(int bytes, HttpExchange exchange, List<String> ranges) throws IOException {
        byte[] file = files.get(exchange.getRequestURI().getPath());
        if (file == null) {
            serve(exchange);
            return;
        }
        String range = exchange.getRequestHeaders().getFirst("Range");
        int from = range == null ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
        exchange.getResponseHeaders().set("ETag", "\"" + Arrays.hashCode(file) + "\"");
        if (range != null) {
            ranges.add(range);
            exchange.getResponseHeaders()
                    .set("Content-Range", "bytes %s-%s/%s".formatted(from, file.length - 1, file.length));
        }
        exchange.sendResponseHeaders(range == null ? 200 : 206, file.length - from);
        exchange.getResponseBody().write(file, from, Math.min(bytes, file.length - from));
        exchange.getResponseBody().flush();
        if (bytes < file.length - from) {
            throw new IOException("the line drops");
        }
    }

    /** Leaves the first ten bytes of the graph in the cache. */
    private void failAfterTenBytes() {
        server.answerWith(exchange -> {
            if (exchange.getRequestHeaders().containsKey("Range")) {
                MockServer.reply(exchange, 429, "");
            } else {
                serveAtMost(10, exchange, new ArrayList<>());
            }
        });
        assertUnavailable(this::fetch, "HTTP 429");
    }

    private Path fetch(Map<String, Map<String, String>> pins) {
        Environment environment = environment();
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
    void aDownloadThatIsCutShortIsNotUsedAndTheNextTryWorks(String file) {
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
        assertThat(home.resolve("chestnut/models/acme/tiny")).doesNotExist();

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

    @Test
    void aBusyHubIsAskedAgain() {
        Set<String> refused = ConcurrentHashMap.newKeySet();
        server.answerWith(exchange -> {
            if (refused.add(exchange.getRequestURI().getPath())) {
                MockServer.reply(exchange, refused.size() % 2 == 0 ? 429 : 500, "");
            } else {
                serve(exchange);
            }
        });

        assertThat(vectorOf("oak")).containsExactly(1, 0);
        assertThat(server.paths).filteredOn(GRAPH::equals).hasSize(2);
    }

    @Test
    void aLineThatKeepsDroppingIsResumedForAsLongAsItGetsFurther() {
        List<String> ranges = new CopyOnWriteArrayList<>();
        server.answerWith(exchange -> serveAtMost(20, exchange, ranges));

        assertThat(fetch().resolve("onnx/model.onnx")).hasBinaryContent(TinyModel.graph());
        assertThat(ranges).startsWith("bytes=20-", "bytes=40-", "bytes=60-", "bytes=80-", "bytes=100-");
        assertThat(notices).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theNextRunResumes_unlessTheFileHasChanged(boolean changed) {
        failAfterTenBytes();
        if (changed) {
            files.put(GRAPH, TinyModel.batchSensitiveGraph());
        }
        List<String> ranges = new CopyOnWriteArrayList<>();
        server.paths.clear();
        server.answerWith(exchange -> serveAtMost(Integer.MAX_VALUE, exchange, ranges));

        assertThat(fetch().resolve("onnx/model.onnx")).hasBinaryContent(files.get(GRAPH));
        assertThat(ranges).containsExactly("bytes=10-");
        assertThat(server.paths).filteredOn(GRAPH::equals).hasSize(changed ? 2 : 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"first", "second"})
    void wholeFilesAreKeptForTheNextRun_butNeverMixedWithAnotherVersions(String commit) {
        server.answerWith(exchange -> {
            exchange.getResponseHeaders().set("X-Repo-Commit", "first");
            if (exchange.getRequestURI().getPath().equals(TOKENIZER)) {
                MockServer.reply(exchange, 429, "");
            } else {
                serve(exchange);
            }
        });
        assertUnavailable(this::fetch, "HTTP 429");
        server.answerWith(exchange -> {
            exchange.getResponseHeaders().set("X-Repo-Commit", commit);
            serve(exchange);
        });

        assertThat(vectorOf("oak")).containsExactly(1, 0);
        assertThat(server.paths).filteredOn(GRAPH::equals).hasSize(commit.equals("first") ? 1 : 2);
    }

    @Test
    void aGatedModelIsNamedSo_andItsTokenGoesToTheHubAlone() {
        List<Boolean> tokenSeenElsewhere = new CopyOnWriteArrayList<>();
        try (MockServer storage = new MockServer(exchange -> {
            tokenSeenElsewhere.add(exchange.getRequestHeaders().containsKey("Authorization"));
            serve(exchange);
        })) {
            server.answerWith(exchange -> {
                String sent = exchange.getRequestHeaders().getFirst("Authorization");
                if ("Bearer right".equals(sent)) {
                    exchange.getResponseHeaders().set("Location", storage.url() + exchange.getRequestURI());
                    MockServer.reply(exchange, 302, "");
                } else {
                    exchange.getResponseHeaders().set("X-Error-Code", "GatedRepo");
                    MockServer.reply(exchange, sent == null ? 401 : 403, "");
                }
            });

            assertUnavailable(this::fetch, "it is gated.", "HF_TOKEN");
            variables.put("HF_TOKEN", "wrong");
            assertUnavailable(this::fetch, "the token gives no access");
            variables.put("HF_TOKEN", "right");
            assertThat(vectorOf("oak")).containsExactly(1, 0);
            assertThat(tokenSeenElsewhere).containsOnly(false);
        }
    }

    @Test
    void anExpiredTokenDoesNotStopAPublicModel() {
        variables.put("HF_TOKEN", "expired");
        server.answerWith(exchange -> {
            if (exchange.getRequestHeaders().containsKey("Authorization")) {
                MockServer.reply(exchange, 401, "");
            } else {
                serve(exchange);
            }
        });

        assertThat(vectorOf("oak")).containsExactly(1, 0);
    }

    @Test
    void weightsAreFetchedFromWhereTheGraphSays_butNotFromOutsideItsFolder() {
        files.put(GRAPH, TinyModel.graphWithWeightsIn("../../other"));
        assertUnavailable(this::fetch, "outside its folder");
        assertThat(server.paths).noneMatch(path -> path.contains("other"));

        files.put(GRAPH, TinyModel.graphWithWeightsIn("Constant 7_attr__value"));
        assertUnavailable(this::fetch, "has no onnx/Constant 7_attr__value");
        files.put("/acme/tiny/resolve/main/onnx/Constant 7_attr__value", TinyModel.weights());
        assertThat(vectorOf("ash")).containsExactly(0, 1);
    }

    @Test
    void aConversionIsPooledAsItsOriginal() {
        files.remove(POOLING);
        publish(MODEL, "README.md", "---\nbase_model:\n- maker/Tiny\n---\n");
        publish("maker/Tiny", "1_Pooling/config.json", "{\"pooling_mode_cls_token\": true}");

        assertThat(vectorOf("oak ash")).containsExactly(1, 0);
    }

    @Test
    void aModelWhosePoolingIsUnknownIsRefused() {
        files.remove(POOLING);
        publish(MODEL, "README.md", "---\nbase_model: maker/untuned\n---\n");
        publish("maker/untuned", "1_Pooling/config.json", "{\"pooling_mode_cls_token\": true}");

        assertUnavailable(() -> vectorOf("oak"), "how its tokens are pooled", "1_Pooling");
    }

    @Test
    void aCachedFolderThatIsNotCompleteGetsItsMissingSettings_andWorksWithoutTheHub() throws IOException {
        Path folder = TinyModel.write(home.resolve("chestnut/models/acme/tiny"), TinyModel.graph());
        Files.write(Files.createDirectory(folder.resolve("1_Pooling")).resolve("config.json"), files.get(POOLING));
        publish(MODEL, Prompts.FILE, "{\"prompts\": {\"query\": \"ash \", \"passage\": \"chestnut \"}}");

        server.answerWith(exchange -> MockServer.reply(exchange, 503, ""));
        assertThat(vectorOf("oak")).containsExactly(1, 0);
        server.answerWith(this::serve);
        assertThat(vectorOf("oak")).containsExactly(new float[] {0.6f, 0.8f}, within(1e-6f));
        assertThat(server.paths).doesNotContain(GRAPH, TOKENIZER);
    }
}
