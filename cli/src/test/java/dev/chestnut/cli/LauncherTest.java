package dev.chestnut.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real launchers, in a fresh copy of the sources that they build themselves. */
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class LauncherTest {
    @TempDir
    static Path folder;

    private static Path checkout;
    private static List<Outcome> firstRuns;

    @BeforeAll
    static void startTwiceAtOnce() throws Exception {
        checkout = Files.createDirectory(folder.resolve("a checkout"));
        run("cd '%s' && tar c chestnut tg-invoke-row-embeddings scripts .mvn pom.xml */pom.xml */src/main cli/launcher | tar x -C '%s'"
                        .formatted(Path.of("..").toAbsolutePath(), checkout))
                .succeeded();
        run("ln -s 'a checkout/chestnut' 'a checkout/tg-invoke-row-embeddings' .")
                .succeeded();
        Files.writeString(folder.resolve("streets.csv"), CommandTest.STREETS);

        Process first = start("./chestnut load streets.csv");
        Process second = start("./chestnut load streets.csv --collection other");
        firstRuns = List.of(finish(first), finish(second));
    }

    @AfterAll
    static void stopWhatIsLeft() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    }

    @Test
    void twoAtOnce_buildOnceAndBothSucceed() {
        assertThat(firstRuns)
                .allSatisfy(load -> assertThat(load.succeeded().out()).startsWith("Loaded 4 rows"));
        assertThat(firstRuns.stream().flatMap(load -> load.err().lines()))
                .filteredOn(line -> !line.startsWith("Waiting"))
                .singleElement()
                .asString()
                .startsWith("Building");
    }

    @Test
    void underTheCLocale_textIsRightAndNothingElseIsPrinted() throws Exception {
        Files.writeString(
                folder.resolve("find.sh"),
                "./tg-invoke-row-embeddings --text 'LA PEÑA BLVD' --schema streets --format jsonl");

        Outcome found = run("LANG=C LC_ALL=C bash find.sh");

        assertThat(found.jsonLines().getFirst().get("text").asText()).isEqualTo("LA PEÑA BLVD");
        assertThat(found.jsonLines().getFirst().get("score").asDouble()).isEqualTo(1);
        assertThat(found.err()).isEmpty();
        assertThat(run("LC_ALL=C ./chestnut $'stra\\303\\237e'").misuse()).contains("\"straße\"");
    }

    @Test
    void aClosedPipe_isQuiet() throws Exception {
        Process export = builder("./chestnut export").start();
        export.getInputStream().close();

        assertThat(export.getErrorStream()).isEmpty();
        assertThat(export.waitFor()).isZero();
    }

    @Test
    void aNewerSource_isBuilt_andAFailedBuildRunsNothing() throws Exception {
        Path source = checkout.resolve("api/src/main/java/dev/chestnut/api/Scope.java");
        FileTime saved = Files.getLastModifiedTime(source);
        run("mkdir broken && ln -s \"$(type -P false)\" broken/mvn").succeeded();
        Files.setLastModifiedTime(source, FileTime.from(Instant.now()));
        try {
            Outcome failed = run("PATH=$PWD/broken:$PATH ./chestnut status");

            assertThat(failed.code()).isEqualTo(1);
            assertThat(failed.out()).isEmpty();
            assertThat(failed.err()).contains("could not be built");
        } finally {
            Files.setLastModifiedTime(source, saved);
        }
    }

    @Test
    void serve_onSigterm_finishesTheRequestInFlight() throws Exception {
        Process server =
                builder("exec ./chestnut serve --port 0 --format jsonl").start();
        URI url = URI.create(
                Outcome.parse(server.inputReader(UTF_8).readLine()).get("url").asText());
        assertThat(run("./chestnut load streets.csv --collection served")
                        .succeeded()
                        .err())
                .isEmpty();
        String body = "{\"text\": \"Walnut Avenue\"}";

        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), url.getPort());
                BufferedReader reply = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))) {
            send(
                    socket,
                    String.join(
                            "\r\n",
                            "POST /v1/collections/served/search HTTP/1.1",
                            "Host: " + url.getAuthority(),
                            "Content-Type: application/json",
                            "Content-Length: " + body.length(),
                            "Connection: close",
                            "Expect: 100-continue",
                            "\r\n"));
            assertThat(reply.readLine()).as("the server waits for the body").contains("100");

            server.toHandle().destroy();
            assertThat(server.errorReader(UTF_8).lines().anyMatch(line -> line.startsWith("Stopping")))
                    .isTrue();
            send(socket, body);

            assertThat(reply.lines()).contains("HTTP/1.1 200 OK").anyMatch(line -> line.contains("WALNUT AVE"));
        }
        assertThat(server.waitFor()).isZero();
    }

    private static void send(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
    }

    private static Outcome run(String script) throws IOException, InterruptedException {
        return finish(start(script));
    }

    private static Process start(String script) throws IOException {
        return builder(script).start();
    }

    private static ProcessBuilder builder(String script) {
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", script).directory(folder.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("CHESTNUT_"));
        builder.environment().put("CHESTNUT_MODEL", "none");
        return builder;
    }

    /** Reads the error stream first, since only a build's log can be long enough to fill a pipe. */
    private static Outcome finish(Process process) throws IOException, InterruptedException {
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), out, err);
    }
}
