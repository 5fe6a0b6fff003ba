package dev.chestnut.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Scope;
import dev.chestnut.api.TableStatus;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.runtime.Embedded;
import dev.chestnut.runtime.ScriptedChat;
import dev.chestnut.server.http.ServerLimits;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocketHandshakeException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty engine behind a real server on a free loopback port. */
public abstract class ServerTest {
    protected static final JsonMapper JSON = new JsonMapper();
    protected static final String STREETS = json("""
            {'fields': [{'name': 'id', 'type': 'string', 'primary_key': true},
                        {'name': 'street_name', 'type': 'string', 'indexed': true},
                        {'name': 'length', 'type': 'integer'}]}""");
    /** Only ever reached when a test is about to fail. */
    static final Duration PATIENCE = Duration.ofSeconds(60);

    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @TempDir
    protected Path folder;

    protected final List<String> notices = new CopyOnWriteArrayList<>();

    @AutoClose
    protected final ScriptedChat chat = new ScriptedChat(planForLengthOf("Elm Court"));

    protected Chestnut engine;
    protected ChestnutServer server;

    /** Whether the engine embeds, with the real default model. */
    protected boolean embeds() {
        return false;
    }

    @BeforeEach
    protected void start() {
        engine = Embedded.builder()
                .data(folder.resolve("data"))
                .model(embeds() ? null : "none")
                .languageModel(chat.url())
                .notices(line -> {})
                .open();
        restart(ServerLimits.DEFAULTS);
        if (embeds()) {
            try {
                engine.embed(List.of("is the model there?"));
            } catch (ChestnutException e) {
                require(false, e.getMessage());
            }
        }
    }

    @AfterEach
    protected void stop() {
        server.close();
        engine.close();
        assertThat(notices).noneMatch(line -> line.startsWith("A request failed") || line.startsWith("Stopping with"));
    }

    /** What a test does before one of the engine's methods runs. */
    @FunctionalInterface
    interface Interference {
        void before(Object[] arguments) throws IOException, InterruptedException;
    }

    Chestnut engineWith(String methodName, Interference interference) {
        return (Chestnut) Proxy.newProxyInstance(
                Chestnut.class.getClassLoader(), new Class<?>[] {Chestnut.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals(methodName)) {
                        interference.before(arguments);
                    }
                    try {
                        return method.invoke(engine, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    protected void restart(ServerLimits limits) {
        serve(engine, limits);
    }

    void serve(Chestnut chestnut, ServerLimits limits) {
        if (server != null) {
            server.close();
        }
        server = ChestnutServer.builder(chestnut)
                .port(0)
                .limits(limits)
                .notices(notices::add)
                .advertiseIn(folder.resolve("data"))
                .start();
    }

    /** Skips a test that lacks something from outside, except in CI. */
    protected static void require(boolean present, String reason) {
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            assertThat(present).as(reason).isTrue();
        }
        assumeTrue(present, reason);
    }

    /** scripts/test installs outside programs while the first modules are tested, and keeps a file there for each. */
    protected static void awaitInstalls() {
        String installing = System.getenv("CHESTNUT_TEST_INSTALLING");
        if (installing != null) {
            await().atMost(Duration.ofMinutes(10))
                    .untilAsserted(() -> assertThat(Path.of(installing)).isEmptyDirectory());
        }
    }

    /** Single quotes stand for double ones. */
    protected static String json(String text) {
        return text.replace('\'', '"');
    }

    protected static JsonNode tree(String singleQuoted) {
        return parse(json(singleQuoted));
    }

    static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (JsonProcessingException e) {
            throw new AssertionError("Not JSON: " + json, e);
        }
    }

    static String planForLengthOf(String street) {
        return "{'from': 'streets', 'select': ['length'], 'where': [{'field': 'street_name', 'op': '=', 'value': '%s'}]}"
                .formatted(street);
    }

    /** Stores one street for each name, with the ids s1, s2 and so on. */
    protected void storeStreets(Scope scope, String... names) {
        engine.schemas().put(scope.tenant(), "streets", STREETS);
        engine.write(
                scope,
                WriteRequest.of(
                        "streets",
                        IntStream.range(0, names.length)
                                .mapToObj(i ->
                                        Map.of("id", "s" + (i + 1), "street_name", names[i], "length", 100 * (i + 1)))
                                .toList()));
    }

    protected long rowCount(Scope scope) {
        return engine.status(scope.tenant()).tables().stream()
                .filter(table -> table.collection().equals(scope.collection()))
                .mapToLong(TableStatus::rows)
                .sum();
    }

    protected Request request(String method, String path) {
        return new Request(method, URI.create(server.url() + path));
    }

    protected Reply get(String path) {
        return request("GET", path).send();
    }

    @CanIgnoreReturnValue
    protected Reply post(String path, String singleQuoted) {
        return request("POST", path).body(json(singleQuoted)).send();
    }

    TestSocket socket(String path, String... headers) {
        return new TestSocket(URI.create(server.url().toString().replace("http", "ws") + path), headers);
    }

    /** The status with which a WebSocket's upgrade is refused. */
    int refusedUpgrade(String path, String... headers) {
        Throwable refusal = catchThrowable(() -> socket(path, headers).close());
        assertThat(refusal).hasCauseInstanceOf(WebSocketHandshakeException.class);
        return ((WebSocketHandshakeException) refusal.getCause()).getResponse().statusCode();
    }
}
