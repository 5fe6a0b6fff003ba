package dev.chestnut.server.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.NewKey;
import dev.chestnut.api.Scope;
import dev.chestnut.server.Reply;
import dev.chestnut.server.Request;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.client.McpSyncClient;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HttpTransportTest extends AgentTest {
    private static final String PING = json("{'jsonrpc': '2.0', 'id': 1, 'method': 'ping'}");

    @Test
    void aClientWithAHandshake_isOfferedThreeReadOnlyTools() {
        assertThat(client.getServerInstructions()).contains("describe_tables");
        assertThat(client.listTools().tools())
                .allMatch(tool -> tool.annotations().readOnlyHint())
                .extracting(tool -> tool.name())
                .containsExactly("describe_tables", "find_value", "run_graphql");
    }

    @Test
    void aClientWithoutAHandshake_hasTheSameTools() {
        storeStreets(Scope.DEFAULT, "CHESTNUT ST");
        McpSyncClient modern = McpClient.sync(
                        HttpClientMcpTransport.builder(server.url() + "/mcp").build())
                .clientInfo(McpSchema.Implementation.builder("test", "1").build())
                .build();

        assertThat(modern.discover().instructions()).isEqualTo(client.getServerInstructions());
        assertThat(modern.listTools().list().tools()).hasSize(3);
        assertThat(modern.tool("find_value")
                        .arguments(Map.of("text", "Chestnut Street"))
                        .call()
                        .content()
                        .toString())
                .contains("CHESTNUT ST");
        assertThat(modern.tool("find_value").call().isError()).isTrue();
    }

    @Test
    void aKey_readsItsOwnTenantAlone_untilItIsRevoked() {
        storeStreets(Scope.DEFAULT, "SECRET ST");
        storeStreets(new Scope("acme", "geo"), "ELM CT");
        NewKey key = engine.keys().create("acme", "", true);

        connect("/mcp", key.token());

        assertThat(query("{ streets { street_name } }").at("/data/streets"))
                .isEqualTo(tree("[{'street_name': 'ELM CT'}]"));
        request("POST", "/mcp").body(PING).send().error(401, "unauthenticated");
        request("POST", "/mcp?tenant=other").key(key.token()).body(PING).send().error(403, "forbidden");
        engine.keys().revoke(key.key().id());
        assertThatThrownBy(client::ping).isInstanceOf(RuntimeException.class);
    }

    @Test
    void withNoKeys_theUrlNamesTheTenant_andOtherSitesAreRefused() {
        storeStreets(new Scope("acme", "geo"), "ELM CT");

        connect("/mcp?tenant=acme", "");

        assertThat(query("{ streets { id } }").at("/data/streets")).hasSize(1);
        request("POST", "/mcp")
                .header("Origin", "https://elsewhere.example")
                .body(PING)
                .send()
                .error(403, "forbidden");
    }

    @Test
    void whatIsNoRequest_getsJsonRpcsErrors() {
        assertThat(code(post("/mcp", "{'jsonrpc'"), 400)).isEqualTo(-32700);
        assertThat(code(post("/mcp", "[" + PING + "]"), 400)).isEqualTo(-32600);
        assertThat(code(post("/mcp", "{'jsonrpc': '2.0', 'id': {}, 'method': 'ping'}"), 400))
                .isEqualTo(-32600);
        assertThat(code(post("/mcp", PING.replace("ping", "dance")), 200)).isEqualTo(-32601);
        Reply unknownTool = post("/mcp", toolCall("'name': 'drop_table'"));
        assertThat(code(unknownTool, 200)).isEqualTo(-32602);
        assertThat(unknownTool.text()).contains("describe_tables, find_value, run_graphql");
        assertThat(code(post("/mcp", toolCall("'name': 'find_value', 'arguments': 7")), 200))
                .isEqualTo(-32602);
        assertThat(post("/mcp", "{'jsonrpc': '2.0', 'method': 'notifications/initialized'}")
                        .status())
                .isEqualTo(202);
        assertThat(get("/mcp").status()).isEqualTo(405);
    }

    @Test
    void headers_mustAgreeWithTheBody() {
        String call = json(toolCall("'name': 'describe_tables', '_meta': {"
                + "'io.modelcontextprotocol/protocolVersion': '2026-07-28',"
                + "'io.modelcontextprotocol/clientCapabilities': {}}"));

        assertThat(modern("2026-07-28", "describe_tables").body(call).send().status())
                .isEqualTo(200);
        assertThat(code(modern("2026-07-28", "find_value").body(call).send(), 400))
                .isEqualTo(-32020);
        assertThat(code(
                        modern("2099-01-01", "describe_tables")
                                .body(call.replace("2026-07-28", "2099-01-01"))
                                .send(),
                        400))
                .isEqualTo(-32022);
        assertThat(code(modern("1999-01-01", "").body(PING).send(), 400)).isEqualTo(-32600);
    }

    private Request modern(String version, String tool) {
        return request("POST", "/mcp")
                .header("MCP-Protocol-Version", version)
                .header("Mcp-Method", "tools/call")
                .header("Mcp-Name", tool);
    }

    private static String toolCall(String params) {
        return "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/call', 'params': {" + params + "}}";
    }

    private static int code(Reply reply, int status) {
        assertThat(reply.status()).as(reply.text()).isEqualTo(status);
        return reply.json().at("/error/code").asInt();
    }
}
