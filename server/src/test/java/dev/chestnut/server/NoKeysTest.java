package dev.chestnut.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.ChestnutException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NoKeysTest extends ServerTest {
    private static final List<String> SOCKETS = List.of("/api/v1/socket", "/api/socket", "/api/v1/flow/f/import/rows");

    @Test
    void listensOnLoopbackOnly() {
        assertThatThrownBy(() ->
                        ChestnutServer.builder(engine).host("0.0.0.0").port(0).start())
                .isInstanceOf(ChestnutException.class)
                .hasMessageContaining("chestnut keys create");
    }

    @Test
    void refusesOtherSitesPages() {
        for (String origin :
                List.of("https://other.example", "null", "http://127.0.0.1:1", server.url() + ".other.example")) {
            request("POST", "/v1/keys").header("Origin", origin).send().error(403, "forbidden");
            request("POST", "/api/v1/config").header("Origin", origin).send().error(403, "forbidden");
            assertThat(SOCKETS).allMatch(path -> refusedUpgrade(path, "Origin", origin) == 403);
        }
        assertThat(engine.keys().list()).isEmpty();
    }

    @Test
    void refusesOtherNamesForThisMachine() throws IOException {
        Map<String, Boolean> hosts = Map.of(
                "localhost:8088",
                true,
                "LOCALHOST",
                true,
                "[::1]:8088",
                true,
                "127.0.0.1",
                true,
                "other.example:8088",
                false,
                "localhost.other.example",
                false,
                "127.0.0.1.other.example",
                false);
        for (Map.Entry<String, Boolean> host : hosts.entrySet()) {
            try (Wire wire = new Wire(server)) {
                wire.sendHead("GET /v1/status", List.of("Host: " + host.getKey()));
                assertThat(wire.status()).as(host.getKey()).isEqualTo(host.getValue() ? 200 : 403);
            }
            for (String path : SOCKETS) {
                try (Wire wire = new Wire(server)) {
                    wire.sendUpgrade(path, host.getKey());
                    assertThat(wire.status()).as(host.getKey()).isEqualTo(host.getValue() ? 101 : 403);
                }
            }
        }
    }

    @Test
    void answersItsOwnPagesAndIgnoresOtherProductsTokens() {
        assertThat(request("GET", "/v1/status")
                        .header("Origin", server.url().toString())
                        .key("tg_old")
                        .send()
                        .status())
                .isEqualTo(200);
    }

    @Test
    void theFirstKeyClosesSocketsThatAreAlreadyOpen() throws InterruptedException {
        String list = "{'id': '1', 'service': 'config', 'request': {'operation': 'list', 'type': 'schema'}}";
        try (TestSocket socket = socket("/api/socket")) {
            assertThat(socket.ask(list).has("response")).isTrue();
            assertThat(post("/v1/keys", "{}").status()).isEqualTo(201);
            assertThat(socket.ask(list).at("/error/type").asText()).isEqualTo("auth-required");
        }
    }

    @Test
    void aUrlThatNamesTwoTenantsIsRefused() {
        assertThat(get("/v1/status?tenant=a&tenant=b").error(400, "invalid_request"))
                .contains("several tenants");
    }
}
