package dev.chestnut.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Scope;
import dev.chestnut.server.http.ServerLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LifecycleTest extends ServerTest {

    @Test
    void requestsAndImportsInFlightFinishAndNewOnesAreRefused() throws IOException {
        storeStreets(Scope.of("geo"));
        String write = json("{'schema': 'streets', 'rows': [{'id': 'written'}]}");
        try (Wire writing = Wire.inFlight(server, "/v1/collections/geo/rows", write.length());
                TestSocket importing = socket(ImportTest.PATH)) {
            importing.send(ImportTest.message("{'id': 'before'}"));

            CompletableFuture<Void> stopped = CompletableFuture.runAsync(server::close, Thread::startVirtualThread);
            await().atMost(PATIENCE).until(() -> {
                // A stopping server ends an import that falls silent.
                importing.send(ImportTest.message("{'id': 'before'}"));
                return get("/health").status() == 503;
            });

            assertThat(get("/v1/status").error(503, "unavailable")).contains("stopping");
            importing.send(ImportTest.message("{'id': 'during'}"));
            importing.finish();
            assertThat(stopped).isNotDone();
            writing.send(write);
            assertThat(writing.status()).isEqualTo(200);
            stopped.join();
        }
        assertThat(rowCount(Scope.of("geo"))).isEqualTo(3);
    }

    @Test
    void silentSocketsDoNotHoldAStopUp() throws InterruptedException {
        try (TestSocket importing = socket(ImportTest.PATH);
                TestSocket idle = socket("/api/socket")) {
            assertThat(idle.ask("{'type': 'auth'}").get("type").asText()).isEqualTo("auth-ok");
            assertTimeoutPreemptively(PATIENCE, server::close);

            assertThat(importing.closeCode()).isEqualTo(1001);
            assertThat(idle.closeCode()).isEqualTo(1001);
            assertThat(engine.status("default").rejected()).isEmpty();
        }
    }

    @Test
    void theDataFolderNamesTheServerOnlyWhileItRuns() throws IOException {
        Path data = folder.resolve("data");
        engine.keys().create("acme", "", false);
        RunningServer running = RunningServer.find(data).orElseThrow();

        assertThat(running.url()).isEqualTo(server.url());
        assertThat(request("GET", "/v1/status?tenant=any")
                        .key(running.token())
                        .send()
                        .status())
                .isEqualTo(200);
        assertThat(Files.getPosixFilePermissions(data.resolve("server.address")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        server.close();
        assertThat(RunningServer.find(data)).isEmpty();
        Files.writeString(data.resolve("server.address"), running.url() + "\nleft by a crash\n");
        assertThat(RunningServer.find(data)).isEmpty();
    }

    @Test
    void aPortThatIsTakenIsNamed() {
        int port = server.url().getPort();

        assertThatThrownBy(() -> ChestnutServer.builder(engine).port(port).start())
                .isInstanceOf(ChestnutException.class)
                .hasMessageContainingAll("port " + port, "`port`");
    }

    @Test
    void healthSaysWhyWritesAreRefused() {
        serve(
                engineWith("checkHealth", arguments -> {
                    throw new ChestnutException(ErrorCode.UNAVAILABLE, "The disk is full.");
                }),
                ServerLimits.DEFAULTS);

        assertThat(get("/health").error(503, "unavailable")).isEqualTo("The disk is full.");
    }
}
