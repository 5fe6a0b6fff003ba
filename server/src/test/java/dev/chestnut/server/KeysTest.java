package dev.chestnut.server;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.NewKey;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.Rejections;
import dev.chestnut.api.Scope;
import dev.chestnut.server.http.ServerLimits;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class KeysTest extends ServerTest {
    private static final Scope THEIRS = Scope.of("geo");
    private static final Scope OURS = new Scope("acme", "geo");
    private static final String ROWS = "{'query': '{ streets { street_name } }', 'collection': 'geo'}";
    private static final String IMPORT = "/api/v1/flow/default/import/rows";
    private static final String ROW =
            "{'metadata': {'collection': 'geo', 'user': 'default'}, 'schema_name': 'streets', 'values': {'id': 'new'}}";

    private NewKey theirKey;
    private NewKey key;

    @Override
    protected boolean embeds() {
        return true;
    }

    /** The other tenant is the default one, where any slip would land. */
    @BeforeEach
    void twoTenants() {
        storeStreets(THEIRS, "ELM SECRET CT");
        engine.schemas().put("default", "secret_schema", STREETS);
        engine.collections().put("default", CollectionInfo.of("secret_collection"));
        engine.config().put("default", "prompt", "greeting", "secret");
        engine.rejections().keep(THEIRS, "streets", List.of(new Rejections.Entry("secret", "secret")));
        theirKey = engine.keys().create("default", "secret", false);
        key = engine.keys().create("acme", "ours", false);
        storeStreets(OURS, "ELM CT");
    }

    @Test
    void everyRouteRefusesAKeyThatNamesAnotherTenant() {
        List<String> routes = server.routes().stream()
                .filter(route -> route.matches("\\w+ /(v1/.*|mcp|metrics|api/v1/\\{service}|api/.*/service/.*)"))
                .toList();

        assertThat(routes).contains("GET /v1/keys", "DELETE /v1/keys/{id}", "POST /v1/embeddings");
        for (String route : routes) {
            String[] parts = route.replaceAll("\\{\\w+}", "x").split(" ", 2);
            for (String query : List.of("?tenant=other", "?tenant=acme&tenant=other")) {
                assertThat(request(parts[0], parts[1] + query)
                                .key(key.token())
                                .send()
                                .error(403, "forbidden"))
                        .as(route)
                        .contains("reaches no other");
            }
        }
        assertThat(request("GET", "/v1/keys?tenant=acme")
                        .key(key.token())
                        .send()
                        .json()
                        .findValuesAsText("name"))
                .containsExactly("ours");
    }

    @Test
    void everyOperationButThePublicOnesNeedsAKey() {
        for (Operation operation : Operation.all()) {
            Reply reply = operation.example(this, "default", "none").send();
            if (operation.isPublic()) {
                assertThat(reply.status()).isEqualTo(200);
            } else {
                reply.error(401, "unauthenticated");
                assertThat(reply.header("WWW-Authenticate")).isEqualTo("Bearer");
                operation.example(this, "default", "none").key("wrong").send().error(401, "unauthenticated");
            }
        }
        for (String path : List.of(
                "/api/v1/config", "/api/v1/flow/f/service/rows", "/api/v1/socket", "/health/../v1/embeddings")) {
            post(path, ROWS).error(401, "unauthenticated");
        }
        assertThat(refusedUpgrade(IMPORT)).isEqualTo(401);
        assertThat(refusedUpgrade("/api/v1/socket?token=wrong")).isEqualTo(401);
    }

    @Test
    void aReadOnlyKeyChangesNothing() throws InterruptedException {
        String reader = engine.keys().create("acme", "", true).token();
        engine.config().put("acme", "prompt", "greeting", "hello");
        List<Object> before = everythingOf(OURS);
        for (Operation operation : Operation.all()) {
            assertThat(operation
                            .example(this, "acme", key.key().id())
                            .key(reader)
                            .send()
                            .status())
                    .as(operation.toString())
                    .isEqualTo(operation.writes() ? 403 : 200);
        }
        try (TestSocket socket = socket("/api/socket?token=" + reader)) {
            for (Map.Entry<String, String> call : gatewayWrites("acme")) {
                assertThat(overRest(call, reader).at("/error/code").asText()).isEqualTo("forbidden");
                assertThat(overSocket(call, socket).at("/error/code").asText()).isEqualTo("forbidden");
            }
        }
        assertThat(refusedUpgrade(IMPORT + "?token=" + reader)).isEqualTo(403);
        assertThat(everythingOf(OURS)).isEqualTo(before);
    }

    @Test
    void aKeyReachesNoOtherTenantThroughV1() {
        List<Object> before = everythingOf(THEIRS);
        for (Operation operation : Operation.all()) {
            storeStreets(OURS, "ELM CT");
            Reply reply = operation
                    .example(this, "default", theirKey.key().id())
                    .key(key.token())
                    .send();
            assertThat(reply.text()).as(operation.toString()).doesNotContainIgnoringCase("secret");
            Reply elsewhere = operation
                    .example(this, "acme", key.key().id())
                    .key(theirKey.token())
                    .send();
            if (!operation.isPublic()
                    && !Set.of("embed", "listKeys", "revokeKey").contains(operation.id())) {
                assertThat(elsewhere.status()).as(operation.toString()).isEqualTo(403);
            }
        }
        assertThat(everythingOf(THEIRS)).isEqualTo(before);
        assertThat(engine.keys().list()).contains(key.key());
    }

    @Test
    void aKeyReachesNoOtherTenantThroughTheGateway() throws InterruptedException {
        List<Object> before = everythingOf(THEIRS);
        String claim = "'workspace': 'default', 'user': 'default', 'collection': 'geo'";
        List<Map.Entry<String, String>> reads = List.of(
                entry("rows", "{" + claim + ", 'query': '{ streets { street_name } __schema { types { name } } }'}"),
                entry("row-embeddings", "{" + claim + ", 'schema_name': 'streets', 'text': 'elm'}"),
                entry(
                        "row-embeddings",
                        "{" + claim + ", 'schema_name': 'streets', 'vector': " + Collections.nCopies(384, 0.05) + "}"),
                entry("config", "{" + claim + ", 'operation': 'config'}"),
                entry("collection-management", "{" + claim + ", 'operation': 'list-collections'}"));
        try (TestSocket importing = socket(IMPORT + "?workspace=default&token=" + key.token())) {
            importing.send(ROW);
            importing.send("not JSON");
            importing.finish();
        }
        assertThat(rowCount(OURS)).isEqualTo(2);
        try (TestSocket socket = socket("/api/v1/socket?token=" + key.token())) {
            for (Map.Entry<String, String> call : Stream.concat(reads.stream(), gatewayWrites("default").stream())
                    .toList()) {
                for (JsonNode reply : List.of(overRest(call, key.token()), overSocket(call, socket))) {
                    assertThat(reply.has("error")).as(reply.toString()).isFalse();
                    assertThat(reply.toString()).doesNotContainIgnoringCase("secret");
                }
            }
        }
        assertThat(everythingOf(THEIRS)).isEqualTo(before);
    }

    @Test
    void aSocketAnswersOnlyOnceItHasAKeyAndUntilThatIsRevoked() throws InterruptedException {
        Map.Entry<String, String> rows = entry("rows", ROWS);
        try (TestSocket socket = socket("/api/v1/socket")) {
            assertThat(overSocket(rows, socket).at("/error/type").asText()).isEqualTo("auth-required");
            assertThat(socket.ask("{'type': 'auth', 'token': ''}").get("type").asText())
                    .isEqualTo("auth-failed");
            assertThat(socket.ask("{'type': 'auth', 'token': '" + key.token() + "'}"))
                    .isEqualTo(tree("{'type': 'auth-ok', 'default_workspace': 'acme'}"));
            assertThat(overSocket(rows, socket).at("/response/data/streets"))
                    .isEqualTo(tree("[{'street_name': 'ELM CT'}]"));

            engine.keys().revoke(key.key().id());

            assertThat(overSocket(rows, socket).at("/error/type").asText()).isEqualTo("auth-required");
        }
        request("GET", "/v1/status").key(key.token()).send().error(401, "unauthenticated");
    }

    @Test
    void revokingAKeyEndsItsImport() {
        try (TestSocket socket = socket(IMPORT + "?token=" + key.token())) {
            engine.keys().revoke(key.key().id());
            socket.send(ROW);
            assertThat(socket.closeCode()).isEqualTo(1008);
        }
        assertThat(rowCount(OURS)).isEqualTo(1);
    }

    @Test
    void aKeyCanNeitherMakeKeysNorOpenTheServer() {
        request("POST", "/v1/keys").key(key.token()).send().error(403, "forbidden");
        engine.keys().revoke(theirKey.key().id());

        assertThat(request("DELETE", "/v1/keys/" + key.key().id())
                        .key(key.token())
                        .send()
                        .error(403, "forbidden"))
                .contains("last key");
    }

    @Test
    void revokingTheLastKeyLeavesTheServerClosedUntilItRestarts() {
        get("/v1/status").error(401, "unauthenticated");
        engine.keys().list().forEach(each -> engine.keys().revoke(each.id()));

        get("/v1/status").error(401, "unauthenticated");
        restart(ServerLimits.DEFAULTS);
        assertThat(get("/v1/status").status()).isEqualTo(200);
        request("GET", "/v1/status").key(key.token()).send().error(401, "unauthenticated");
    }

    private static List<Map.Entry<String, String>> gatewayWrites(String tenant) {
        String claim = "{'workspace': '" + tenant + "', 'user': '" + tenant + "', 'collection': 'geo', 'operation': ";
        return List.of(
                entry(
                        "config",
                        claim + "'put', 'values': [{'type': 'prompt', 'key': 'greeting', 'value': 'changed'}]}"),
                entry("config", claim + "'delete', 'keys': [{'type': 'schema', 'key': 'streets'}]}"),
                entry("collection-management", claim + "'update-collection', 'name': 'Changed'}"),
                entry("collection-management", claim + "'delete-collection'}"));
    }

    private JsonNode overRest(Map.Entry<String, String> call, String token) {
        String flow = call.getKey().startsWith("row") ? "flow/default/service/" : "";
        return request("POST", "/api/v1/" + flow + call.getKey())
                .key(token)
                .body(json(call.getValue()))
                .send()
                .json();
    }

    private static JsonNode overSocket(Map.Entry<String, String> call, TestSocket socket) throws InterruptedException {
        return socket.ask("{'id': '1', 'workspace': 'default', 'service': '" + call.getKey() + "', 'request': "
                + call.getValue() + "}");
    }

    private List<Object> everythingOf(Scope scope) {
        String tenant = scope.tenant();
        return List.of(
                engine.status(tenant),
                engine.schemas().list(tenant),
                engine.collections().list(tenant),
                engine.config().get(tenant, "prompt", "greeting"),
                engine.keys().list().stream()
                        .filter(each -> each.tenant().equals(tenant))
                        .toList(),
                engine.query(scope, QueryRequest.of("{ streets { id street_name } }"))
                        .data());
    }
}
