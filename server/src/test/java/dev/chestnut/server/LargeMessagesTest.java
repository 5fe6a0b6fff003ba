package dev.chestnut.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.api.Chestnut;
import dev.chestnut.runtime.Embedded;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Sockets whose messages, each within the limit, are together larger than the heap of the server's process. */
class LargeMessagesTest {
    private static final int HEAP_MEGABYTES = 40;
    private static final int SOCKETS_OF_EACH_KIND = 30;
    private static final String BLANKS = " ".repeat(800_000);

    @Test
    @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void eachIsTakenInItsTurn(@TempDir Path folder) throws IOException, InterruptedException {
        Process server = new ProcessBuilder(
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
        try {
            String url = server.inputReader(UTF_8).readLine();
            List<TestSocket> asking = beginMessages(url, "/api/socket");
            List<TestSocket> importing = beginMessages(url, ImportTest.PATH);

            for (int i = 0; i < SOCKETS_OF_EACH_KIND; i++) {
                asking.get(i).send("{'id': " + i + ", 'service': 'config', 'request': {'operation': 'config'}}");
                importing.get(i).send(ImportTest.message("{'id': 's" + i + "'}"));
            }

            for (int i = 0; i < SOCKETS_OF_EACH_KIND; i++) {
                JsonNode reply = asking.get(i).receive();
                assertThat(reply.get("id").asInt()).isEqualTo(i);
                assertThat(reply.at("/error/message").asText()).matches("|The server is busy.*");
                importing.get(i).finish();
            }
            Reply status = new Request("GET", URI.create(url + "/v1/status")).send();
            assertThat(status.json().at("/tables/0/rows").asInt())
                    .as(status.text())
                    .isEqualTo(SOCKETS_OF_EACH_KIND);
        } finally {
            server.destroyForcibly().waitFor();
        }
    }

    private static List<TestSocket> beginMessages(String url, String path) {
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
