package dev.chestnut.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The mcp command, as agents start it. The server's tests cover the tools themselves. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class McpTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final String DESCRIBE = """
            {"jsonrpc": "2.0", "id": %s, "method": "tools/call", "params": {"name": "describe_tables"}}
            """;

    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void writeFiles() {
        shell = Shell.in(folder);
        shell.write("streets.csv", CommandTest.STREETS);
    }

    @Test
    void followsTheFolder_whileItIsMadeAndServersComeAndGo() {
        List<String> command = java("mcp");
        ServerParameters process = ServerParameters.builder(command.getFirst())
                .args(command.subList(1, command.size()))
                .build();
        try (McpSyncClient agent = McpClient.sync(new StdioClientTransport(process, McpJsonDefaults.getMapper()))
                .requestTimeout(PATIENCE)
                .initializationTimeout(PATIENCE)
                .build()) {
            assertThat(find(agent, "walnut avenue")).contains("No table has been loaded");
            assertThat(folder.resolve("chestnut-data")).doesNotExist();

            shell.run("load", "streets.csv").succeeded();
            assertThat(find(agent, "la peña boulevard")).contains("LA PEÑA BLVD");

            try (Background server = Background.serve(shell)) {
                add(shell.with("CHESTNUT_URL", server.url()), "MILL RD");
                assertThat(find(agent, "mill road")).contains("MILL RD");
            }
            add(shell, "ORCHARD LN");
            assertThat(find(agent, "orchard lane")).contains("ORCHARD LN");
        }
    }

    @Test
    void withAUrl_readsThatServerByItsKey() {
        shell.run("load", "streets.csv", "--user", "acme").succeeded();
        String token = shell.run("keys", "create", "--user", "acme", "--read-only")
                .succeeded()
                .out()
                .strip();
        try (Background server = Background.serve(shell)) {
            Shell agent = shell.with("CHESTNUT_URL", server.url()).typing(DESCRIBE.formatted(1));

            assertThat(agent.run("mcp", "--token", token).succeeded().out()).contains("CHESTNUT ST");
            assertThat(agent.run("mcp").succeeded().out()).contains("unauthenticated: ", "\"isError\":true");
        }
    }

    @Test
    void answersEveryRequestBeforeItEnds_andOutlivesBadLines() {
        shell.run("load", "streets.csv").succeeded();
        String requests = IntStream.range(0, 40).mapToObj(DESCRIBE::formatted).collect(Collectors.joining("\r\n"));

        List<JsonNode> replies = shell.typing("hello\n" + "x".repeat(5 << 20) + "\n" + requests.strip())
                .run("mcp")
                .jsonLines();

        assertThat(replies)
                .filteredOn(reply -> reply.has("error"))
                .extracting(reply -> reply.at("/error/code").asInt())
                .containsExactlyInAnyOrder(-32700, -32600);
        assertThat(replies)
                .filteredOn(reply -> reply.toString().contains("CHESTNUT ST"))
                .extracting(reply -> reply.get("id").asInt())
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 40).boxed().toList());
    }

    @Test
    void theJavaScriptClient_keepsEveryDigitOfAnId() throws IOException, InterruptedException {
        Path client = javaScriptClient();
        shell.write("parts.csv", "id,name\n9007199254740995,HEX BOLT\n9007199254740996,WASHER\n");
        shell.run("load", "parts.csv", "--key", "id").succeeded();
        try (Background server = Background.serve(shell)) {
            List<String> node =
                    new ArrayList<>(List.of("node", "src/test/clients/mcp.mjs", client.toString(), server.url()));
            node.addAll(java("mcp"));

            run(node);
        }
    }

    @Test
    void otherCommands_loadNoClassOfMcp() throws IOException, InterruptedException {
        shell.run("load", "streets.csv").succeeded();
        List<String> search = new ArrayList<>(java("search", "walnut avenue"));
        search.add(1, "-verbose:class");

        assertThat(run(search))
                .contains("WALNUT AVE", "dev.chestnut.cli.command.SearchCommand")
                .doesNotContain("io.modelcontextprotocol.", "reactor.core.", "dev.chestnut.server.mcp.");
    }

    private static void add(Shell shell, String street) {
        shell.typing("street_name\n" + street + "\n")
                .run("load", "-", "--schema", "streets")
                .succeeded();
    }

    private static String find(McpSyncClient agent, String text) {
        CallToolRequest request = CallToolRequest.builder("find_value")
                .arguments(Map.of("text", text))
                .build();
        return ((TextContent) agent.callTool(request).content().getFirst()).text();
    }

    /** A command in a process of its own, on the shell's data folder. */
    private List<String> java(String... words) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(words));
        command.addAll(List.of("--data", folder.resolve("chestnut-data").toString(), "--model", "none"));
        return command;
    }

    private static String run(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try {
            String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor()).as(printed).isZero();
            return printed;
        } finally {
            process.destroyForcibly();
        }
    }

    private static Path javaScriptClient() {
        String home = Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
        String cache = Optional.ofNullable(System.getenv("XDG_CACHE_HOME"))
                .filter(set -> !set.isEmpty())
                .orElse(home + "/.cache");
        Path client = Path.of(cache, "chestnut", "test-clients", "mcp-2.6.0");
        boolean installed = Files.exists(client.resolve("installed"));
        String reason = "MCP's JavaScript client is missing. Run scripts/install-test-clients.";
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            assertThat(installed).as(reason).isTrue();
        }
        assumeTrue(installed, reason);
        return client;
    }
}
