package dev.chestnut.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.Chestnut;
import dev.chestnut.runtime.Embedded;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Requests that are each within the limits, and together need several times the heap of the server's process. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SmallHeapTest {
    private static final int HEAP_MEGABYTES = 80;
    private static final int SOCKETS_OF_EACH_KIND = 30;
    private static final String BLANKS = " ".repeat(1_600_000);
    private static final int ROWS = 2_750;
    private static final String NOTE = "x".repeat(4_000);
    private static final String NOTES = "/v1/collections/notes";
    private static final String ALL_ROWS = "{ notes(limit: 0) { id note } }";

    private static Process server;
    private static String url;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        server = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + HEAP_MEGABYTES + "m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Server.class.getName(),
                        folder.resolve("data").toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        url = server.inputReader(UTF_8).readLine();
        request("PUT", "/v1/schemas/notes").body(ServerTest.json("""
                {'fields': [{'name': 'id', 'type': 'integer', 'primary_key': true},
                            {'name': 'kind', 'type': 'string', 'indexed': true},
                            {'name': 'note', 'type': 'string'}]}""")).send();
        for (int from = 0; from < ROWS; from += 250) {
            assertThat(write(NOTES, from).get("stored").asInt()).isEqualTo(250);
        }
    }

    @AfterAll
    static void stop() throws InterruptedException {
        server.destroyForcibly().waitFor();
    }

    @Test
    void largeResults_takeTurnsThroughEveryInterface() {
        atOnce(
                2,
                n -> assertThat(query(ALL_ROWS).at("/data/notes")).hasSize(ROWS),
                n -> assertThat(query("{ notes(limit: 0, order_by: \\'note\\', direction: DESC) { id note } }")
                                .at("/data/notes"))
                        .hasSize(ROWS)
                        .first()
                        .extracting(row -> row.get("id").asInt())
                        .isEqualTo(999),
                n -> assertThat(query("{ notes_aggregate(group_by: [\\'note\\']) { key count } }")
                                .at("/data/notes_aggregate"))
                        .hasSize(ROWS),
                n -> assertThat(post(NOTES + "/search", "{'text': 'memo', 'rows': 100000}")
                                .at("/matches/0/rows"))
                        .hasSize(ROWS),
                n -> assertThat(post(NOTES + "/export", "{'schema': 'notes', 'format': 'json'}"))
                        .hasSize(ROWS),
                n -> assertThat(post("/api/v1/flow/default/service/rows", gatewayQuery())
                                .at("/data/notes"))
                        .hasSize(ROWS),
                n -> assertThat(overSocket().at("/response/data/notes")).hasSize(ROWS),
                n -> assertThat(post(
                                        "/mcp?collection=notes",
                                        "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/call', 'params': {'name': 'run_graphql', 'arguments': {'query': '"
                                                + ALL_ROWS + "'}}}")
                                .at("/result/content/0/text")
                                .asText())
                        .contains("was cut after"),
                n -> assertThat(write("/v1/collections/more", n * 250)
                                .get("stored")
                                .asInt())
                        .isEqualTo(250));
    }

    @Test
    void wideRows_areReadAFewAtATime() {
        String wide = "/v1/collections/wide";
        for (int id = 0; id < 100; id++) {
            post(
                    wide + "/rows",
                    "{'schema': 'notes', 'rows': [{'id': " + id + ", 'kind': 'memo', 'note': '" + NOTE.repeat(250)
                            + "'}]}");
        }
        String byKey =
                "{ notes(where: {id: {in: " + IntStream.range(0, 100).boxed().toList() + "}}) { id } }";

        atOnce(
                2,
                n -> assertThat(post(wide + "/graphql", "{'query': '" + byKey + "'}")
                                .at("/data/notes"))
                        .hasSize(100),
                n -> assertThat(post(wide + "/search", "{'text': 'memo', 'where': {'id': {'gte': 0}}, 'rows': 1}")
                                .at("/matches/0/row_count")
                                .asInt())
                        .isEqualTo(100));
        atOnce(
                60,
                n -> assertThat(post(wide + "/graphql", "{'query': '{ notes(limit: 10) { id } }'}")
                                .at("/data/notes"))
                        .hasSize(10));
    }

    @Test
    void largeWritesAndUploads_takeTurns() {
        String file = IntStream.range(0, 500)
                .mapToObj(id -> id + ",memo," + NOTE + "\n")
                .collect(joining("", "id,kind,note\n", ""));
        atOnce(
                8,
                n -> assertThat(write("/v1/collections/written", n * 250)
                                .get("stored")
                                .asInt())
                        .isEqualTo(250),
                n -> assertThat(succeeded(request("POST", "/v1/collections/loaded" + n + "/load")
                                        .upload("notes.csv", file, "{}"))
                                .get("stored")
                                .asInt())
                        .isEqualTo(500));
    }

    @Test
    void aClientThatDoesNotRead_keepsNoOtherWaiting() throws IOException {
        List<HttpResponse<InputStream>> unread = new ArrayList<>();
        while (unread.size() < 4) {
            HttpRequest request = HttpRequest.newBuilder(URI.create(url + NOTES + "/graphql"))
                    .POST(BodyPublishers.ofString(ServerTest.json("{'query': '" + ALL_ROWS + "'}")))
                    .build();
            unread.add(ServerTest.HTTP
                    .sendAsync(request, BodyHandlers.ofInputStream())
                    .join());
        }

        for (HttpResponse<InputStream> response : unread) {
            assertThat(ServerTest.parse(new String(response.body().readAllBytes(), UTF_8))
                            .at("/data/notes"))
                    .hasSize(ROWS);
        }
    }

    @Test
    void aResultThatCanNeverFit_isRefusedWithTheWayOut() {
        JsonNode error = query(
                        "{ a: notes(limit: 0) { note } b: notes(limit: 0) { note } c: notes(limit: 0) { note } d: notes(limit: 0) { note } }")
                .at("/errors/0");

        assertThat(error.at("/extensions/code").asText()).isEqualTo("limit_exceeded");
        assertThat(error.get("message").asText()).contains("memory", "page", "export");
    }

    @Test
    void largeSocketMessages_takeTurns() throws InterruptedException {
        List<TestSocket> asking = beginMessages("/api/socket");
        List<TestSocket> importing = beginMessages(ImportTest.PATH);

        for (int i = 0; i < SOCKETS_OF_EACH_KIND; i++) {
            asking.get(i).send("{'id': " + i + ", 'service': 'config', 'request': {'operation': 'config'}}");
            importing.get(i).send(ImportTest.message("{'id': 's" + i + "'}"));
        }

        for (int i = 0; i < SOCKETS_OF_EACH_KIND; i++) {
            JsonNode reply = asking.get(i).receive();
            assertThat(reply.get("id").asInt()).isEqualTo(i);
            assertThat(reply.at("/error/message").asText()).isEmpty();
            importing.get(i).finish();
        }
        assertThat(succeeded(request("GET", "/v1/status")).get("tables"))
                .filteredOn(table -> table.get("schema").asText().equals("streets"))
                .extracting(table -> table.get("rows").asInt())
                .containsExactly(SOCKETS_OF_EACH_KIND);
    }

    private static void atOnce(int copies, IntConsumer... requests) {
        try (ExecutorService clients = Executors.newCachedThreadPool()) {
            Stream.of(requests)
                    .flatMap(request -> IntStream.range(0, copies)
                            .mapToObj(n -> CompletableFuture.runAsync(() -> request.accept(n), clients)))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }

    private static JsonNode write(String collection, int from) {
        return post(
                collection + "/rows",
                IntStream.range(from, from + 250)
                        .mapToObj(id -> "{'id': " + id + ", 'kind': 'memo', 'note': '" + id + "-" + NOTE + "'}")
                        .collect(joining(",", "{'schema': 'notes', 'rows': [", "]}")));
    }

    private static JsonNode query(String query) {
        return post(NOTES + "/graphql", "{'query': '" + query + "'}");
    }

    private static String gatewayQuery() {
        return "{'collection': 'notes', 'query': '" + ALL_ROWS + "'}";
    }

    private static JsonNode overSocket() {
        try (TestSocket socket = new TestSocket(URI.create(url.replace("http", "ws") + "/api/socket"))) {
            return socket.ask("{'id': '1', 'service': 'rows', 'request': " + gatewayQuery() + "}");
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    @CanIgnoreReturnValue
    private static JsonNode post(String path, String body) {
        return succeeded(request("POST", path).body(ServerTest.json(body)));
    }

    private static JsonNode succeeded(Request request) {
        Reply reply = request.send();
        assertThat(reply.status()).withFailMessage(reply::text).isEqualTo(200);
        return reply.json();
    }

    private static Request request(String method, String path) {
        return new Request(method, URI.create(url + path));
    }

    private static List<TestSocket> beginMessages(String path) {
        List<TestSocket> sockets = new ArrayList<>();
        while (sockets.size() < SOCKETS_OF_EACH_KIND) {
            sockets.add(new TestSocket(URI.create(url.replace("http", "ws") + path)));
            sockets.getLast().sendVerbatim(BLANKS, false);
        }
        return sockets;
    }

    /** Prints its URL, and serves until its input ends. */
    static final class Server {
        private Server() {}

        public static void main(String[] args) throws IOException {
            try (Chestnut engine = Embedded.builder()
                            .data(Path.of(args[0]))
                            .model("none")
                            .open();
                    ChestnutServer server =
                            ChestnutServer.builder(engine).port(0).start()) {
                engine.schemas().put("default", "streets", ServerTest.STREETS);
                System.out.println(server.url());
                System.in.transferTo(OutputStream.nullOutputStream());
            }
        }
    }
}
