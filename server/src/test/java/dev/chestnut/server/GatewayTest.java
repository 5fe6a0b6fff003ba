package dev.chestnut.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.Scope;
import dev.chestnut.api.WriteRequest;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class GatewayTest extends ServerTest {
    private static final String SERVICE = "/api/v1/flow/any-flow/service/";
    private static final String STREETS_IN_GEO = "'schema_name': 'streets', 'collection': 'geo'";
    private static final String IDS = "'collection': 'geo', 'query': '{ streets { id } }'";

    @Override
    protected boolean embeds() {
        return true;
    }

    @Test
    void rowEmbeddingsTakesEachDialect() {
        storeStreets(Scope.of("geo"), "CHESTNUT ST", "MILL RD", "HARBOR BLVD");
        JsonNode vectors = post(SERVICE + "embeddings", "{'texts': ['MILL RD', 'Harbor Boulevard']}")
                .json()
                .get("vectors");
        assertThat(post(SERVICE + "embeddings", "{'text': 'MILL RD'}").json().get("vectors"))
                .containsExactly(vectors.get(0));

        JsonNode several = matches("'vectors': " + vectors + ", 'limit': 1");
        assertThat(several.findValuesAsText("text")).containsExactly("MILL RD", "HARBOR BLVD");
        assertThat(several.get(0).fieldNames())
                .toIterable()
                .containsExactly("index_name", "index_value", "text", "score");
        assertThat(several.at("/0/score").asDouble()).isCloseTo(1, within(1e-3));
        assertThat(matches("'vector': " + vectors.get(1) + ", 'index_name': 'street_name', 'attributes': null")
                        .findValuesAsText("text"))
                .hasSize(3)
                .startsWith("HARBOR BLVD");
        assertThat(matches("'text': 'chesnut street'").findValuesAsText("text")).startsWith("CHESTNUT ST");
    }

    @Test
    void rowEmbeddingsKeepsToTheNamedIndex() {
        engine.schemas()
                .put("default", "streets", STREETS.replace("\"primary_key\"", "\"indexed\": true, \"primary_key\""));
        engine.write(
                Scope.of("geo"), WriteRequest.of("streets", List.of(Map.of("id", "mill", "street_name", "MILL RD"))));
        String vector =
                "'vector': " + Arrays.toString(engine.embed(List.of("mill")).getFirst());

        assertThat(matches(vector).findValuesAsText("index_name")).containsExactly("id", "street_name");
        assertThat(matches(vector + ", 'index_name': 'street_name'").findValuesAsText("index_name"))
                .containsExactly("street_name");
    }

    @Test
    void anEmptyOrAbsentSchemaNameMeansEverySchema_andALimitMayBeText() {
        storeStreets(Scope.of("geo"), "MILL RD", "HARBOR BLVD");
        engine.schemas().put("default", "lanes", STREETS);
        engine.write(Scope.of("geo"), WriteRequest.of("lanes", List.of(Map.of("id", "l", "street_name", "MILL LANE"))));
        String vector =
                "'vector': " + Arrays.toString(engine.embed(List.of("MILL RD")).getFirst());

        for (String asked : List.of(vector + ", 'schema_name': ''", vector, "'text': 'mill', 'schema_name': ''")) {
            assertThat(post(SERVICE + "row-embeddings", "{'collection': 'geo', 'limit': '2', " + asked + "}")
                            .json()
                            .findValuesAsText("text"))
                    .containsExactlyInAnyOrder("MILL RD", "MILL LANE");
        }
        assertThat(failure(SERVICE + "row-embeddings", "{'limit': 'few', 'text': 'a'}", "row-embeddings-query-error"))
                .contains("limit");
    }

    @Test
    void anUnknownCollectionOrSchemaHasNoMatches() {
        assertThat(matches("'text': 'elm'")).isEmpty();
        storeStreets(Scope.of("other"), "ELM CT");
        assertThat(matches("'vector': " + Collections.nCopies(384, 0.05))).isEmpty();
    }

    @Test
    void whatAUserMustReadComesWithStatus200() {
        storeStreets(Scope.of("geo"), "ELM CT");

        assertThat(failure(
                        SERVICE + "row-embeddings",
                        "{" + STREETS_IN_GEO + ", 'vector': [1, 2]}",
                        "row-embeddings-query-error"))
                .contains("384");
        assertThat(failure(
                        SERVICE + "row-embeddings",
                        "{" + STREETS_IN_GEO + ", 'text': 'a', 'attributes': {'a': 'b'}}",
                        "row-embeddings-query-error"))
                .contains("attributes");
        assertThat(failure(SERVICE + "rows", "{", "rows-query-error")).contains("JSON");
        assertThat(failure(SERVICE + "graph-rag", "{}", "gateway-error")).contains("does not offer");
        assertThat(failure(
                        "/api/v1/config",
                        "{'operation': 'put', 'values': [{'type': 'schema', 'key': 'a', 'value': '{}'}]}",
                        "config-error"))
                .contains("fields");
        JsonNode fault = post(SERVICE + "rows", "{'collection': 'geo', 'query': '{ streets { zip } }'}")
                .json();
        assertThat(fault.has("error")).isFalse();
        assertThat(fault.get("data").isNull()).isTrue();
        assertThat(fault.at("/errors/0/message").asText()).contains("zip");
    }

    @Test
    void configTakesAnyTypeAndANarrowerSchema_andLosesNoValue() {
        storeStreets(Scope.of("geo"), "ELM CT");

        for (String schema : List.of(
                tree("{'fields': [{'name': 'id', 'primary_key': true}, {'name': 'x', 'type': 'varchar'}]}")
                        .toString(),
                STREETS)) {
            ObjectNode put = (ObjectNode) tree("{'operation': 'put'}");
            put.withArray("values")
                    .addObject()
                    .put("type", "schema")
                    .put("key", "streets")
                    .put("value", schema);
            assertThat(request("POST", "/api/v1/config")
                            .body(put.toString())
                            .send()
                            .json()
                            .has("error"))
                    .isFalse();
            assertThat(engine.schemas().definition("default", "streets")).isEqualTo(schema);
        }
        assertThat(post("/v1/collections/geo/export", "{'schema': 'streets', 'format': 'jsonl'}")
                        .text())
                .contains("ELM CT");
    }

    @Test
    void configKeepsSchemasAndOtherItems() {
        ObjectNode put =
                (ObjectNode) tree("{'operation': 'put', 'values': [{'type': 'prompt', 'key': 'p', 'value': 'hi'}]}");
        put.withArray("values")
                .addObject()
                .put("type", "schema")
                .put("key", "streets")
                .put("value", STREETS);

        JsonNode stored =
                request("POST", "/api/v1/config").body(put.toString()).send().json();

        assertThat(stored.fieldNames()).toIterable().containsExactly("version", "values", "directory", "config");
        assertThat(config("'get', 'keys': [{'type': 'schema', 'key': 'streets'}, {'type': 'schema', 'key': 'no'}]")
                        .findValuesAsText("value"))
                .containsExactly(STREETS, "null");
        assertThat(config("'list', 'type': 'schema'").get("directory")).isEqualTo(tree("['streets']"));
        assertThat(config("'getvalues', 'type': 'prompt'").get("values"))
                .isEqualTo(tree("[{'type': 'prompt', 'key': 'p', 'value': 'hi'}]"));
        assertThat(config("'list', 'type': 'schema', 'workspace': 'other'").get("directory"))
                .isEmpty();
        JsonNode deleted =
                config("'delete', 'keys': [{'type': 'schema', 'key': 'streets'}, {'type': 'schema', 'key': 'no'}]");
        assertThat(deleted.get("version").asLong())
                .isGreaterThan(stored.get("version").asLong());
        assertThat(config("'config'").get("config")).isEqualTo(tree("{'prompt': {'p': 'hi'}}"));
    }

    @Test
    void collectionsAreReplacedWholeAndFilteredByTag() {
        collections("'update-collection', 'collection': 'geo', 'name': 'Geo', 'tags': ['uk']");
        collections("'update-collection', 'collection': 'old', 'name': 'Old', 'tags': ['uk']");

        assertThat(collections("'update-collection', 'collection': 'old'"))
                .isEqualTo(tree(
                        "[{'user': 'trustgraph', 'collection': 'old', 'name': 'old', 'description': '', 'tags': []}]"));
        assertThat(collections("'list-collections', 'tag_filter': ['fr', 'uk']").findValuesAsText("name"))
                .containsExactly("Geo");
        assertThat(collections("'list-collections', 'limit': 1")).hasSize(1);
        assertThat(collections("'delete-collection', 'collection': 'geo'")).isEmpty();
        assertThat(collections("'delete-collection', 'collection': 'geo'")).isEmpty();
        assertThat(engine.collections().list("default")).containsExactly(CollectionInfo.of("old"));
    }

    @Test
    void usersShareTheDefaultSchemasButNotItsRows() {
        storeStreets(Scope.of("geo"), "ELM CT");

        assertThat(post(SERVICE + "rows", "{" + IDS + ", 'user': 'trustgraph'}")
                        .json()
                        .at("/data/streets"))
                .hasSize(1);
        assertThat(post(SERVICE + "rows", "{" + IDS + ", 'user': 'ann'}").json().at("/data/streets"))
                .isEqualTo(tree("[]"));
        assertThat(post(SERVICE + "rows", "{" + IDS + ", 'workspace': 'bob'}")
                        .json()
                        .at("/data/streets")
                        .isMissingNode())
                .isTrue();
        engine.schemas()
                .put("default", "streets", STREETS.replace("]}", json(", {'name': 'zip', 'type': 'string'}]}")));
        assertThat(post(SERVICE + "rows", "{'query': '{ streets { zip } }', 'user': 'ann'}")
                        .json()
                        .at("/data/streets"))
                .isEqualTo(tree("[]"));
    }

    @Test
    void theSocketGivesEachRequestOneReply() throws InterruptedException {
        storeStreets(new Scope("acme", "geo"), "ELM CT");
        try (TestSocket socket = socket("/api/v1/socket")) {
            assertThat(socket.ask("{'type': 'auth', 'token': ''}"))
                    .isEqualTo(tree("{'type': 'auth-ok', 'default_workspace': 'default'}"));
            assertThat(socket.ask("nonsense").at("/error/type").asText()).isEqualTo("gateway-error");
            assertThat(socket.ask("{'id': 'x', 'service': 'agent'}").fieldNames())
                    .toIterable()
                    .containsExactly("id", "error", "complete");
            for (int i = 0; i < 100; i++) {
                socket.send(
                        "{'id': 'req-" + i + "', 'service': 'rows', 'flow': 'f', 'workspace': 'acme', 'request': "
                                + "{'collection': 'geo', 'query': 'query A { __typename } query B { streets { id } }', 'operationName': 'B'}}");
            }
            Set<String> answered = new HashSet<>();
            for (int i = 0; i < 100; i++) {
                JsonNode reply = socket.receive();
                assertThat(reply.at("/response/data")).isEqualTo(tree("{'streets': [{'id': 's1'}]}"));
                assertThat(reply.get("complete").asBoolean()).isTrue();
                answered.add(reply.get("id").asText());
            }
            assertThat(answered).hasSize(100);
            socket.finish();
        }
    }

    @Test
    void aReplyTooLargeForPythonBecomesAnError() throws InterruptedException {
        engine.config().put("default", "prompt", "long", "x".repeat(1 << 20));
        String all = "{'id': '1', 'service': 'config', 'request': {'operation': 'config'}}";

        try (TestSocket python = socket("/api/socket", "User-Agent", "Python/3.11 websockets/15.0");
                TestSocket node = socket("/api/socket")) {
            assertThat(python.ask(all).at("/error/code").asText()).isEqualTo("limit_exceeded");
            assertThat(node.ask(all).at("/response/config/prompt/long").asText())
                    .hasSize(1 << 20);
        }
    }

    private JsonNode matches(String keys) {
        Reply reply = post(SERVICE + "row-embeddings", "{" + STREETS_IN_GEO + ", " + keys + "}");
        assertThat(reply.json().fieldNames()).toIterable().as(reply.text()).containsExactly("matches");
        return reply.json().get("matches");
    }

    private String failure(String path, String body, String type) {
        Reply reply = post(path, body);
        assertThat(reply.status()).isEqualTo(200);
        assertThat(reply.json().at("/error/type").asText()).as(reply.text()).isEqualTo(type);
        return reply.json().at("/error/message").asText();
    }

    private JsonNode config(String operation) {
        return post("/api/v1/config", "{'operation': " + operation + "}").json();
    }

    @CanIgnoreReturnValue
    private JsonNode collections(String operation) {
        JsonNode reply = post("/api/v1/collection-management", "{'user': 'trustgraph', 'operation': " + operation + "}")
                .json();
        assertThat(reply.fieldNames()).toIterable().containsExactly("timestamp", "collections");
        return reply.get("collections");
    }

    @Test
    void aReplyOfManyFrames_keepsCharactersThatTakeTwoUnits() throws InterruptedException {
        String text = "a\uD83C\uDF30".repeat(50_000);
        engine.config().put("default", "prompt", "long", text);

        try (TestSocket socket = socket("/api/socket")) {
            assertThat(socket.ask("{'service': 'config', 'request': {'operation': 'config'}}")
                            .at("/response/config/prompt/long")
                            .asText())
                    .isEqualTo(text);
        }
    }
}
