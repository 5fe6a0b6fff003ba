package dev.chestnut.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.runtime.Embedded;
import dev.chestnut.server.http.ServerLimits;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Serves the console, and runs the files of {@code src/test/console} against it. */
class ConsoleTest extends ServerTest {
    private static final Path SCRIPTS = Path.of("src/test/console");

    /** With no background thread, pending work stays pending until a test has seen it. */
    @BeforeEach
    @Override
    protected void start() {
        engine = Embedded.builder()
                .data(folder.resolve("data"))
                .model("none")
                .background(false)
                .open();
        restart(ServerLimits.DEFAULTS);
    }

    @Test
    void filesNeedNoKey_andAreFetchedAgainOnlyWhenChanged() {
        engine.keys().create("acme", "", false);
        for (String path : List.of("/", "/console/main.js", "/console/lib/lit-html/lit-html.js")) {
            Reply reply = get(path);
            assertThat(reply.status()).isEqualTo(200);
            assertThat(reply.header("Content-Security-Policy"))
                    .contains("default-src 'none'", "script-src 'self';")
                    .doesNotContain("unsafe");
            Request again = request("GET", path).header("If-None-Match", reply.header("ETag"));
            assertThat(again.send().status()).isEqualTo(304);
        }
    }

    @Test
    void servesNothingElseFromThePackage() {
        for (String file : List.of("no.js", "core", "../v1/streets.csv", "..%2Fconsole%2Fmain.js", "lib/react/")) {
            get("/console/" + file).error(404, "not_found");
        }
        engine.keys().create("acme", "", false);
        get("/console/%2e%2e/v1/status").error(401, "unauthenticated");
    }

    /** Each scenario has a tenant of its own, so the files share a server and a browser. A key would lock out the rest. */
    static Collection<List<Path>> scripts() throws IOException {
        try (Stream<Path> files = Files.list(SCRIPTS)) {
            return files.filter(file -> file.toString().endsWith(".test.js"))
                    .sorted()
                    .collect(Collectors.partitioningBy(file -> file.endsWith("keys.test.js")))
                    .values();
        }
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void inChromium(List<Path> scripts) throws IOException, InterruptedException {
        awaitInstalls();
        Optional<Path> chromium = onPath("chromium", "chromium-browser", "google-chrome");
        require(chromium.isPresent(), "Chromium is not on the PATH.");
        require(onPath("node").isPresent(), "Node is not on the PATH.");
        require(
                Files.exists(Path.of("node_modules/playwright-core")),
                "Playwright is missing. Run \"npm ci\" in server.");
        Path output = folder.resolve("output.txt");
        String imports = scripts.stream()
                .map(script -> "import \"" + script.toUri() + "\";")
                .collect(Collectors.joining());
        ProcessBuilder builder = new ProcessBuilder("node", "--input-type=module", "--eval", imports)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().put("CHESTNUT_URL", server.url().toString());
        builder.environment().put("CHROMIUM", chromium.orElseThrow().toString());

        Process process = builder.start();
        try {
            boolean ended = process.waitFor(6 * PATIENCE.toSeconds(), TimeUnit.SECONDS);
            assertThat(ended && process.exitValue() == 0)
                    .as("%s printed:%n%s", scripts, Files.readString(output))
                    .isTrue();
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    private static Optional<Path> onPath(String... names) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(directory -> Stream.of(names).map(name -> Path.of(directory, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
