package dev.chestnut.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.chestnut.api.Scope;
import dev.chestnut.server.http.ServerLimits;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class LimitsTest extends ServerTest {
    private static final String SEARCH = "/v1/collections/geo/search";
    private static final String LOAD = "/v1/collections/geo/load";
    private static final Duration IDLE = Duration.ofMillis(1500);

    private void restartSmall(int requests, Duration idle) {
        restart(new ServerLimits(1000, 5000, requests, 2, 100, idle, PATIENCE));
    }

    @Test
    void tooMuchJsonIsRefused() throws IOException {
        restartSmall(8, PATIENCE);
        String large = json("{'text': '" + "x".repeat(1000) + "'}");

        assertThat(request("POST", SEARCH).body(large).chunked().send().error(413, "limit_exceeded"))
                .contains("1000 bytes");
        assertThat(post("/api/v1/config", large).json().at("/error/message").asText())
                .contains("1000 bytes");
        assertThat(post(SEARCH, "[".repeat(200)).error(413, "limit_exceeded")).contains("100 deep");
        try (Wire wire = new Wire(server)) {
            wire.sendHead("POST " + SEARCH, List.of("Host: localhost", "Content-Length: 9000000000"));
            assertThat(wire.status()).as("before any of the body is sent").isEqualTo(413);
        }
        for (String path : List.of("/api/socket", ImportTest.PATH)) {
            try (TestSocket socket = socket(path)) {
                socket.send(large);
                assertThat(socket.closeCode()).isEqualTo(1009);
            }
        }
        server.close();
        assertThat(engine.status("default").rejected().toString()).contains("over 1000 bytes");
    }

    @Test
    void smallRequestsThatWouldFillTheHeapAreRefused() {
        int rows = ServerLimits.DEFAULTS.jsonBytes() / 4;
        assumeTrue(rows * 27L > Runtime.getRuntime().maxMemory() / 48, "This heap has room for any request.");

        assertThat(post("/v1/collections/geo/rows", "{'rows': [" + "{},".repeat(rows) + "{}]}")
                        .error(413, "limit_exceeded"))
                .contains("memory");
        assertThat(post("/v1/embeddings", "{'texts': " + Collections.nCopies(2049, "''") + "}")
                        .error(413, "limit_exceeded"))
                .contains("2048");
    }

    @Test
    void tooLargeAnUploadIsRefused() {
        restartSmall(8, PATIENCE);
        String large = "name\n" + "ELM CT\n".repeat(1000);

        request("POST", LOAD).upload("a.csv", large, "{}").send().error(413, "limit_exceeded");
        request("POST", LOAD).upload("a.csv", large, "{}").chunked().send().error(413, "limit_exceeded");
        assertThat(engine.schemas().list("default")).isEmpty();
    }

    @Test
    void aFullServerAsksCallersToComeBack() throws IOException, InterruptedException {
        restartSmall(1, PATIENCE);
        try (TestSocket importing = socket(ImportTest.PATH);
                TestSocket socket = socket("/api/socket");
                Wire first = Wire.inFlight(server, "/v1/keys", 2)) {
            Reply refusal = get("/v1/status");

            refusal.error(503, "unavailable");
            assertThat(refusal.header("Retry-After")).isEqualTo("1");
            assertThat(socket.ask("{'id': '1', 'service': 'rows'}")
                            .at("/error/code")
                            .asText())
                    .isEqualTo("unavailable");
            assertThat(get("/health").status()).isEqualTo(200);
            importing.finish();
            first.send("{}");
            assertThat(first.status()).isEqualTo(201);
        }
    }

    @Test
    void socketsAreLimited() throws InterruptedException {
        restartSmall(8, PATIENCE);
        try (TestSocket first = socket("/api/socket");
                TestSocket second = socket("/api/socket")) {
            assertThat(first.ask("{'type': 'auth'}")).isEqualTo(second.ask("{'type': 'auth'}"));
            assertThat(refusedUpgrade("/api/socket")).isEqualTo(503);
        }
    }

    @Test
    void aUrlThatCannotBeDecodedIsRefused() throws IOException {
        for (String name : List.of("a%li", "a;%li", "a;%", "a;%ff", "a;%c3", "a?tenant=%li")) {
            try (Wire wire = new Wire(server)) {
                wire.sendHead("GET /v1/schemas/" + name, List.of("Host: localhost"));
                assertThat(wire.status()).as(name).isEqualTo(400);
            }
        }
        assertThat(get("/v1/schemas/a;%25=%C3%A9&+").error(404, "not_found")).contains("a;%=é&+");
    }

    @Test
    void aClientThatFallsSilentIsDropped() throws IOException {
        restartSmall(8, IDLE);
        try (Wire unused = new Wire(server);
                Wire stalled = Wire.inFlight(server, SEARCH, 100)) {
            assertThat(unused.endsWithin(PATIENCE)).isTrue();
            assertThat(stalled.endsWithin(PATIENCE)).isTrue();
        }
    }

    @Test
    void aClientThatTricklesIsDropped() throws IOException {
        restartSmall(8, IDLE);
        try (Wire head = new Wire(server)) {
            head.send("GET /health HTTP/1.1\r\nX-Slow: ");
            assertThat(isDroppedWhileTrickling(head)).isTrue();
        }
        try (Wire body = Wire.inFlight(server, SEARCH, 1000)) {
            assertThat(isDroppedWhileTrickling(body)).isTrue();
        }
    }

    /** The server's close, which waits for every request, shows that none is left. */
    @Test
    void anUploadThatBreaksOffStoresAndHoldsNothing() throws IOException {
        try (Wire wire = Wire.inFlight(server, LOAD, 100_000, "Content-Type: multipart/form-data; boundary=cut")) {
            wire.send("--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.csv\"\r\n\r\nname\n"
                    + "ELM CT\n".repeat(5000));
        }
        server.close();

        assertThat(engine.schemas().list("default")).isEmpty();
    }

    @Test
    void aSocketThatPingsButNeverReadsIsDropped() throws IOException {
        restartSmall(8, IDLE);
        engine.config().put("default", "prompt", "long", "x".repeat(1 << 20));
        try (Wire wire = new Wire(server)) {
            wire.sendUpgrade("/api/socket", "localhost");
            assertThat(wire.status()).isEqualTo(101);
            for (int i = 0; i < 8; i++) {
                wire.sendFrame(1, json("{'service': 'config', 'request': {'operation': 'config'}}"));
            }
            assertTimeoutPreemptively(
                    PATIENCE,
                    () -> assertThatThrownBy(() -> {
                                while (true) {
                                    wire.sendFrame(9, "");
                                }
                            })
                            .isInstanceOf(IOException.class));
        }
    }

    @Test
    void aCallMayTakeLongerThanAConnectionMayIdle() throws IOException {
        CountDownLatch released = new CountDownLatch(1);
        Interference slow = arguments -> {
            assertThat(Thread.currentThread().isVirtual())
                    .as("the engine's thread is preempted")
                    .isFalse();
            released.await();
        };
        serve(engineWith("status", slow), new ServerLimits(1000, 5000, 8, 2, 100, IDLE, PATIENCE));
        try (Wire wire = new Wire(server)) {
            wire.sendHead("GET /v1/status", List.of("Host: localhost", "Connection: close"));
            assertThat(wire.endsWithin(IDLE.multipliedBy(3))).isFalse();
            released.countDown();
            assertThat(wire.status()).isEqualTo(200);
        }
    }

    @Test
    void aSocketsCallRunsOnAThreadThatIsPreempted() throws Exception {
        storeStreets(Scope.of("geo"), "ELM CT");
        CompletableFuture<Thread> ranOn = new CompletableFuture<>();
        serve(engineWith("query", arguments -> ranOn.complete(Thread.currentThread())), ServerLimits.DEFAULTS);
        try (Wire wire = new Wire(server)) {
            wire.sendUpgrade("/api/socket", "localhost");
            assertThat(wire.status()).isEqualTo(101);
            wire.sendFrame(
                    1,
                    json("{'id': '1', 'service': 'rows', 'flow': 'default',"
                            + " 'request': {'collection': 'geo', 'query': '{ streets { name } }'}}"));

            assertThat(ranOn).succeedsWithin(PATIENCE).matches(thread -> !thread.isVirtual());
        }
    }

    private static boolean isDroppedWhileTrickling(Wire wire) throws IOException {
        for (int sent = 0; sent < 500; sent++) {
            wire.send(" ");
            if (wire.endsWithin(IDLE.dividedBy(10))) {
                return true;
            }
        }
        return false;
    }
}
