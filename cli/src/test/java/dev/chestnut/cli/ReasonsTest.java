package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Match;
import dev.chestnut.api.Reason;
import dev.chestnut.api.SearchResult;
import dev.chestnut.api.Verdict;
import dev.chestnut.runtime.Embedded;
import dev.chestnut.server.ChestnutServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An ambiguous search, whose result is fixed here, on its way through the server, the client, the command and MCP. */
final class ReasonsTest {
    private static final Match BEST = new Match(
            "streets", "name", List.of("ELM CT"), "ELM CT", 0.999, 1, List.of(Map.of("name", "ELM CT")), null, null);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            TIE; several values fit about equally well.; Several values fit
            UNSURE; this may be it, but check: ELM CT; The first value is plausible
            """)
    void everyOutputHasTheReason(Reason reason, String headline, String advice) throws Exception {
        SearchResult result = new SearchResult(Verdict.AMBIGUOUS, reason, List.of(BEST), List.of());
        try (Chestnut engine = Embedded.builder()
                        .data(folder.resolve("data"))
                        .model("none")
                        .open();
                ChestnutServer server = ChestnutServer.builder(answering(result, engine))
                        .port(0)
                        .start()) {
            Shell shell = Shell.in(folder).with("CHESTNUT_URL", server.url().toString());
            shell.write("streets.csv", "name\nELM CT\n");
            shell.run("load", "streets.csv").succeeded();

            assertThat(shell.run("search", "elm").lines())
                    .startsWith("Ambiguous (" + reason.id() + "): " + headline)
                    .endsWith(" 0.99  ELM CT");
            for (String format : List.of("json", "jsonl")) {
                assertThat(shell.run("search", "elm", "--format", format)
                                .json()
                                .get("reason")
                                .asText())
                        .isEqualTo(reason.id());
            }
            assertThat(shell.run("search", "elm", "--format", "csv").lines())
                    .containsExactly(
                            "verdict,schema_name,index_name,text,score,row_count,row.name,reason",
                            "ambiguous,streets,name,ELM CT,0.999,1,ELM CT," + reason.id());
            assertThat(findValue(server.url().resolve("/mcp")))
                    .contains("\"reason\":\"" + reason.id() + "\"", "\"score\":0.99,", advice);
        }
    }

    private static Chestnut answering(SearchResult result, Chestnut engine) {
        return Reflection.newProxy(
                Chestnut.class,
                (proxy, method, arguments) ->
                        method.getName().equals("search") ? result : method.invoke(engine, arguments));
    }

    private static String findValue(URI mcp) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(mcp)
                .header("Content-Type", "application/json")
                .header("Accept", "application/json, text/event-stream")
                .POST(HttpRequest.BodyPublishers.ofString("""
                        {"jsonrpc": "2.0", "id": 1, "method": "tools/call",
                         "params": {"name": "find_value", "arguments": {"text": "elm"}}}"""))
                .build();
        try (HttpClient http = HttpClient.newHttpClient()) {
            return Outcome.parse(http.send(request, HttpResponse.BodyHandlers.ofString())
                            .body())
                    .at("/result/content/0/text")
                    .asText();
        }
    }
}
