package dev.chestnut.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import dev.chestnut.server.ServerTest;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Connects the official Java client to the real server. */
abstract class AgentTest extends ServerTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    McpSyncClient client;

    @BeforeEach
    void connect() {
        connect("/mcp", "");
    }

    @AfterEach
    void disconnect() {
        if (client != null) {
            client.close();
        }
    }

    void connect(String path, String token) {
        disconnect();
        client = McpClient.sync(
                        HttpClientStreamableHttpTransport.builder(server.url().toString())
                                .endpoint(path)
                                .requestBuilder(HttpRequest.newBuilder().header("Authorization", "Bearer " + token))
                                .build())
                .requestTimeout(PATIENCE)
                .initializationTimeout(PATIENCE)
                .build();
        client.initialize();
    }

    void load(String table, String csv) {
        Input file = Input.of(table + ".csv", new ByteArrayInputStream(csv.getBytes(UTF_8)));
        engine.load(Scope.DEFAULT, List.of(file), LoadOptions.DEFAULTS, Progress.NONE);
    }

    JsonNode call(String tool, Map<String, Object> arguments) {
        try {
            return JSON.readTree(text(tool, arguments, false));
        } catch (JsonProcessingException e) {
            throw new AssertionError(e);
        }
    }

    JsonNode query(String graphQl) {
        return call("run_graphql", Map.of("query", graphQl));
    }

    String refusal(String tool, Map<String, Object> arguments) {
        return text(tool, arguments, true);
    }

    private String text(String tool, Map<String, Object> arguments, boolean isError) {
        CallToolResult result = client.callTool(
                CallToolRequest.builder(tool).arguments(arguments).build());
        String text = ((TextContent) result.content().getFirst()).text();
        assertThat(result.isError()).as(text).isEqualTo(isError);
        assertThat(text.length()).isLessThanOrEqualTo(20_000);
        return text;
    }
}
