package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.api.Chestnut;
import dev.chestnut.runtime.Embedded;
import dev.chestnut.server.ChestnutServer;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Servers, their keys, and commands that share a data folder. */
final class ServeTest {
    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void writeFile() {
        shell = Shell.in(folder);
        shell.write("streets.csv", CommandTest.STREETS);
    }

    @Test
    void commands_goThroughTheServerThatHoldsTheFolder() {
        shell.run("keys", "create").succeeded();

        try (Background server = Background.serve(shell)) {
            assertThat(server.firstNote()).contains("need a key");
            assertThat(shell.run("load", "streets.csv").succeeded().err()).isEmpty();
            assertThat(shell.run("search", "walnut avenue").lines()).startsWith("Matched: WALNUT AVE");
            assertThat(shell.run("embed", "--model", "other/model").err()).contains("server", "--model");
        }

        assertThat(shell.run("search", "walnut avenue").lines()).startsWith("Matched: WALNUT AVE");
    }

    @Test
    void aSecondServer_isRefusedTheFolderAndThePort() {
        try (Background server = Background.serve(shell)) {
            String port = String.valueOf(URI.create(server.url()).getPort());

            assertThat(shell.run("serve", "--port", "0").failure()).contains(server.url(), "--data");
            assertThat(shell.run("serve", "--port", port, "--data", "other").failure())
                    .contains(port, "--port");
        }
    }

    @Test
    void keys_areCreatedListedAndRevokedWhileServing() {
        try (Background server = Background.serve(shell)) {
            String writer = shell.run("keys", "create", "--user", "acme")
                    .succeeded()
                    .out()
                    .strip();
            JsonNode reader = shell.run(
                            "keys", "create", "--user", "acme", "--name", "reports", "--read-only", "--format", "json")
                    .json();
            Shell remote = shell.with("CHESTNUT_URL", server.url());
            Shell reading = remote.with("CHESTNUT_TOKEN", reader.get("token").asText());

            assertThat(remote.run("status").failure()).contains("--token");
            remote.run("load", "streets.csv", "--token", writer).succeeded();
            assertThat(reading.run("export").lines()).hasSize(5);
            assertThat(reading.run("load", "streets.csv").failure()).contains("read");
            assertThat(shell.run("keys", "list").succeeded().out())
                    .contains("reports", "acme")
                    .doesNotContain(writer);

            shell.run("keys", "revoke", reader.get("id").asText()).succeeded();
            assertThat(reading.run("export").failure()).contains("key");
        }
    }

    @Test
    void revokingTheLastKey_warns() {
        String id =
                shell.run("keys", "create", "--format", "json").json().get("id").asText();

        assertThat(shell.run("keys", "revoke", id).succeeded().err()).contains("last key");
        assertThat(shell.run("keys", "revoke", id).failure()).contains("keys list");
    }

    @Test
    void aStoppedServer_isOneLine() {
        String url;
        try (Background server = Background.serve(shell)) {
            url = server.url();
        }

        assertThat(shell.run("status", "--url", url).failure()).contains(url);
    }

    @Test
    void writersAtOnce_takeTurns() {
        List<Background> loads = IntStream.range(0, 4)
                .mapToObj(number -> new Background(shell, "load", "streets.csv", "--collection", "c" + number))
                .toList();

        loads.forEach(Background::close);

        assertThat(shell.run("collection", "list", "--format", "json").json().findValuesAsText("rows"))
                .containsExactly("4", "4", "4", "4");
    }

    @Test
    void aWaitingWriter_turnsToAServerThatStartsMeanwhile() {
        Path data = folder.resolve("chestnut-data");
        try (Chestnut holder = Embedded.builder().data(data).model("none").open()) {
            Background load = new Background(shell, "load", "streets.csv");
            assertThat(load.firstNote()).startsWith("Waiting");
            assertThat(shell.run("status").code()).as("a reader does not wait").isZero();

            try (ChestnutServer server =
                    ChestnutServer.builder(holder).port(0).advertiseIn(data).start()) {
                assertThat(load.finish().succeeded().out()).startsWith("Loaded 4 rows");
                assertThat(shell.run("export", "--url", server.url().toString()).lines())
                        .hasSize(5);
            }
        }
        assertThat(shell.run("load", "streets.csv").code())
                .as("the abandoned wait lets go of the folder")
                .isZero();
    }
}
