package dev.chestnut.server.mcp;

import static java.util.Objects.requireNonNull;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.CallToolResult;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.server.McpHeaders;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The SDK's server for MCP 2026-07-28, which has no handshake. */
final class ModernServer {
    /** The tools are the same for every caller and all data. */
    private static final Duration TOOLS_STAY_FRESH = Duration.ofHours(1);

    private static final int METHOD_NOT_FOUND = -32601;

    private final McpServer server;

    ModernServer(Tools tools) {
        server = McpServer.builder()
                .serverInfo(McpSchema.Implementation.builder(Protocol.NAME, Protocol.VERSION)
                        .build())
                .instructions(tools.instructions())
                .jsonMapper(Protocol.JSON)
                .feature(ToolsFeature.ofSync(
                        new Repository(tools, tools.definitions(McpSchema.Tool.class)),
                        Protocol.JSON,
                        Protocol.NO_VALIDATION,
                        TOOLS_STAY_FRESH.toMillis(),
                        McpSchema.CacheScope.PUBLIC))
                .build();
    }

    Response answer(Message message, McpTransportContext context) {
        JSONRPCRequest request = new JSONRPCRequest(message.method(), requireNonNull(message.id()), message.params());
        // No tool asks for an argument to be repeated in a header.
        McpTransportContext plain = context.putAll(Map.of(McpHeaders.TRANSPORT_CONTEXT_KEY, McpHeaders.NOT_MIRRORED));
        return switch (requireNonNull(server.handleBlocking(plain, request).block())) {
            case McpTransportResponse.Result result -> new Response(200, result.response());
            case McpTransportResponse.Error error -> new Response(statusOf(error.response()), error.response());
            default -> throw new IllegalStateException("No feature streams, yet " + message.method() + " did");
        };
    }

    private static int statusOf(JSONRPCResponse failure) {
        return switch (requireNonNull(failure.error()).code()) {
            case METHOD_NOT_FOUND -> 404;
            case ErrorCodes.INTERNAL_ERROR -> 200;
            default -> 400;
        };
    }

    private record Repository(Tools tools, List<McpSchema.Tool> definitions) implements McpSyncToolRepository {
        @Override
        public ToolsPage list(McpRequestContext context, @Nullable String cursor) {
            return ToolsPage.of(definitions);
        }

        @Override
        public @Nullable McpSyncTool find(McpRequestContext context, String name) {
            return definitions.stream()
                    .filter(definition -> definition.name().equals(name))
                    .findFirst()
                    .map(definition -> McpSyncTool.of(definition, this::call))
                    .orElse(null);
        }

        private McpSyncResponse<McpSchema.CallToolOutcome> call(
                McpRequestContext context, McpSchema.CallToolRequest request) {
            Reply reply = tools.call(request.name(), request.arguments(), Protocol.reachIn(context.transportContext()));
            return McpSyncResponse.result(CallToolResult.builder()
                    .addContent(McpSchema.TextContent.builder(reply.text()).build())
                    .isError(reply.isError())
                    .build());
        }
    }
}
