package dev.chestnut.server.mcp;

import static java.util.Objects.requireNonNull;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The SDK's server for the versions of MCP that start with {@code initialize}. It keeps no session. */
final class HandshakeServer {
    static final List<String> VERSIONS = List.of(
            ProtocolVersions.MCP_2024_11_05,
            ProtocolVersions.MCP_2025_03_26,
            ProtocolVersions.MCP_2025_06_18,
            ProtocolVersions.MCP_2025_11_25);

    private final List<String> toolNames;
    private final McpStatelessServerHandler handler;

    HandshakeServer(Tools tools) {
        toolNames = tools.names();
        Socket socket = new Socket();
        McpServer.sync(socket)
                .serverInfo(Protocol.NAME, Protocol.VERSION)
                .instructions(tools.instructions())
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                .jsonMapper(Protocol.JSON)
                .jsonSchemaValidator(Protocol.NO_VALIDATION)
                .validateToolInputs(false)
                .immediateExecution(true)
                .tools(tools.definitions(McpSchema.Tool.class).stream()
                        .map(definition -> specify(definition, tools))
                        .toList())
                .build();
        handler = requireNonNull(socket.handler);
    }

    Response answer(Message message, McpTransportContext context) {
        Object id = requireNonNull(message.id());
        // The SDK's own refusal calls every unknown tool "invalid_tool_name".
        if (message.method().equals("tools/call")
                && !toolNames.contains(String.valueOf(message.params().get("name")))) {
            return invalidParams(id, "There is no such tool. These are: " + String.join(", ", toolNames) + ".");
        }
        JSONRPCRequest request = new JSONRPCRequest(McpSchema.JSONRPC_VERSION, message.method(), id, message.params());
        try {
            return new Response(
                    200, requireNonNull(handler.handleRequest(context, request).block()));
        } catch (IllegalArgumentException unfitParams) {
            return invalidParams(id, "The params do not fit " + message.method() + ".");
        }
    }

    private static Response invalidParams(Object id, String message) {
        return new Response(
                200,
                JSONRPCResponse.error(
                        id, new JSONRPCResponse.JSONRPCError(McpSchema.ErrorCodes.INVALID_PARAMS, message)));
    }

    private static SyncToolSpecification specify(McpSchema.Tool definition, Tools tools) {
        return new SyncToolSpecification(definition, (context, request) -> {
            Reply reply = tools.call(definition.name(), request.arguments(), Protocol.reachIn(context));
            return CallToolResult.builder()
                    .addTextContent(reply.text())
                    .isError(reply.isError())
                    .build();
        });
    }

    /** Where the SDK plugs in its handler. */
    private static final class Socket implements McpStatelessServerTransport {
        private @Nullable McpStatelessServerHandler handler;

        @Override
        public void setMcpHandler(McpStatelessServerHandler handler) {
            this.handler = handler;
        }

        @Override
        public List<String> protocolVersions() {
            return VERSIONS;
        }

        @Override
        public Mono<Void> closeGracefully() {
            return Mono.empty();
        }
    }
}
