package dev.chestnut.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Scope;
import dev.chestnut.client.ChestnutClient;
import dev.chestnut.server.http.ServerLimits;
import graphql.introspection.IntrospectionQuery;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class V1Test extends ServerTest {
    private static final String GEO = "/v1/collections/geo";

    @Test
    void aFileIsLoadedSearchedQueriedAndExported() {
        Reply loaded = request("POST", GEO + "/load")
                .upload("streets.csv", "id,street_name\n1,CHESTNUT ST\n2,MILL RD\n", "{'key': ['id']}")
                .send();

        assertThat(loaded.json().get("stored").asInt()).as(loaded.text()).isEqualTo(2);
        JsonNode found =
                post(GEO + "/search", "{'text': 'Chestnut Street', 'limit': 1}").json();
        assertThat(found.get("verdict").asText()).isEqualTo("matched");
        assertThat(((ObjectNode) found.at("/matches/0")).<JsonNode>without("score"))
                .isEqualTo(tree("""
                {'schema_name': 'streets', 'index_name': 'street_name', 'index_value': ['CHESTNUT ST'],
                 'text': 'CHESTNUT ST', 'row_count': 1, 'rows': [{'id': 1, 'street_name': 'CHESTNUT ST'}]}"""));
        assertThat(post(
                                GEO + "/graphql",
                                "{'query': 'query Q($id: Int) { streets(where: {id: {eq: $id}}) { street_name } }', 'variables': {'id': 2}, 'operationName': 'Q', 'extensions': {}}")
                        .json()
                        .get("data"))
                .isEqualTo(tree("{'streets': [{'street_name': 'MILL RD'}]}"));
        assertThat(post(GEO + "/delete", "{'schema': 'streets', 'where': {'id': {'eq': 1}}}")
                        .json())
                .isEqualTo(tree("{'deleted': 1}"));
        assertThat(post(GEO + "/export", "{'schema': 'streets', 'format': 'jsonl'}")
                        .json())
                .isEqualTo(tree("{'id': 2, 'street_name': 'MILL RD'}"));
    }

    @Test
    void aSchemaAsItIsShownCanBePutBack_unlessItIsStaleOrDiscardsUnasked() {
        String path = "/v1/schemas/t";
        request("PUT", path).body(tree("""
                {'fields': [{'name': 'a', 'primary_key': true}, {'name': 'b', 'primary_key': true, 'label': 'B'},
                            {'name': 'c', 'enum': ['x', 'y'], 'required': true}, {'name': 'd'}],
                 'indexes': ['a', ['b', 'c']], 'query-indexes': ['c'], 'synonyms': {'st': 'street'}}""").toString()).send();
        post(GEO + "/rows", "{'schema': 't', 'rows': [{'a': '1', 'b': '2', 'c': 'x', 'd': 'kept'}]}");
        ObjectNode shown = (ObjectNode) get(path).json();
        assertThat(request("PUT", path).body(shown.toString()).send().json()).isEqualTo(shown);

        ObjectNode narrow = shown.deepCopy();
        narrow.withArrayProperty("fields").remove(3);
        Reply stop = request("PUT", path).body(narrow.toString()).send();
        stop.error(409, "conflict");
        assertThat(stop.json().at("/error/options"))
                .isEqualTo(tree("[{'option': 'yes', 'value': null, 'text': '`yes`'}]"));
        request("PUT", path + "?yes=please").body(narrow.toString()).send().error(400, "invalid_request");
        assertThat(request("PUT", path + "?yes=true")
                        .body(narrow.toString())
                        .send()
                        .json()
                        .at("/warnings/0")
                        .asText())
                .contains("1 stored value of \"d\"", "kept");

        request("PUT", path + "?yes=true").body(shown.toString()).send().error(409, "conflict");
        request("PUT", "/v1/schemas/u")
                .body(tree("{'fields': [{'name': 'a', 'type': 'flaot'}]}").toString())
                .send()
                .error(422, "invalid_schema");
    }

    @Test
    void graphQlIntrospectsAndKeepsItsOwnErrors() {
        storeStreets(Scope.of("geo"), "ELM CT");

        Reply schema = request("POST", GEO + "/graphql")
                .body(JSON.createObjectNode()
                        .put("query", IntrospectionQuery.INTROSPECTION_QUERY)
                        .toString())
                .send();
        assertThat(schema.json().has("errors")).isFalse();
        assertThat(schema.json().findValuesAsText("name")).contains("StreetsType", "StreetsFilter");
        Reply fault = post(GEO + "/graphql", "{'query': '{ streets { zip } }'}");
        assertThat(fault.status()).isEqualTo(200);
        assertThat(fault.json().at("/errors/0/message").asText()).contains("zip");
    }

    @Test
    void anUploadReportsProgressAndThenItsResult() {
        Reply reply = request("POST", GEO + "/load")
                .header("Accept", "application/x-ndjson")
                .upload("a.csv", "name\nELM CT\n", "{}")
                .send();

        List<JsonNode> events = reply.text()
                .lines()
                .filter(line -> !line.isEmpty())
                .map(ServerTest::parse)
                .toList();
        assertThat(events.getLast().at("/result/stored").asInt()).isEqualTo(1);
        assertThat(events).anyMatch(event -> event.at("/progress/step").asText().equals("storing"));
    }

    @Test
    void anUploadWithTwoPartsOfOptionsIsRefused() {
        String twice = "{'dry_run': true}\r\n--cut\r\nContent-Disposition: form-data; name='options'\r\n\r\n{}";

        Reply reply = request("POST", GEO + "/load")
                .upload("a.csv", "name\nELM CT\n", twice)
                .send();

        assertThat(reply.error(400, "invalid_request")).contains("two parts named \"options\"");
        assertThat(engine.status("default").tables()).isEmpty();
    }

    @Test
    void everyFailureHasTheOneShape() {
        storeStreets(Scope.of("geo"), "ELM CT");

        get("/v1/nothing").error(404, "not_found");
        get(GEO + "/search").error(405, "invalid_request");
        get("/v1/schemas/%C3").error(400, "invalid_request");
        get("/v1/status?tenant=%C3").error(400, "invalid_request");
        get("/v1/status?long=" + "x".repeat(40_000)).error(414, "limit_exceeded");
        assertThat(get("/v1/schemas/street").error(404, "not_found")).contains("streets");
        assertThat(post(GEO + "/search", "{'text': ").error(400, "invalid_request"))
                .contains("line 1");
        assertThat(post(GEO + "/search", "[]").error(400, "invalid_request")).contains("braces");
        assertThat(post(GEO + "/search", "{'text': 1}").error(400, "invalid_request"))
                .isEqualTo("\"text\" must be text.");
        assertThat(post(GEO + "/search", "{'text': 'a', 'limt': 1}").error(400, "invalid_request"))
                .contains("limt", "limit");
        assertThat(post(GEO + "/delete", "{'schema': 'streets'}").error(400, "invalid_request"))
                .contains("where");
        assertThat(post(GEO + "/load", "a,b").error(400, "invalid_request")).contains("multipart");
        assertThat(request("POST", GEO + "/search")
                        .body("{\"text\": \"é\"}".getBytes(ISO_8859_1))
                        .send()
                        .error(400, "invalid_request"))
                .contains("UTF-8");
        request("POST", GEO + "/load")
                .header("Content-Type", "multipart/form-data; boundary=cut")
                .body("--cut\r\nbroken")
                .send()
                .error(400, "invalid_request");
        request("PUT", "/v1/schemas/bad").body("{}").send().error(422, "invalid_schema");
        post(GEO + "/rows", "{'schema': 'streets', 'rows': [{'id': 'a', 'length': 'far'}]}")
                .error(422, "invalid_data");
        post(GEO + "/rows", "{'schema': 'streets', 'rows': [{'id': 'a', 'length': 1e999999999}]}")
                .error(422, "invalid_data");
        post(GEO + "/export", "{'schema': 'lanes'}").error(404, "not_found");
        post("/v1/embeddings", "{'texts': ['a']}").error(503, "model_unavailable");
    }

    @Test
    void aWriteWithAnUnknownParameterInItsUrlIsRefused() {
        storeStreets(Scope.of("geo"), "ELM CT");

        Reply load = request("POST", GEO + "/load?dry_run=true")
                .upload("a.csv", "name\nOAK LN\n", "{}")
                .send();
        Reply delete = request("DELETE", GEO + "?tenat=acme").send();

        assertThat(load.error(400, "invalid_request")).contains("dry_run");
        assertThat(delete.error(400, "invalid_request")).contains("tenat", "tenant");
        assertThat(rowCount(Scope.of("geo"))).isEqualTo(1);
    }

    @Test
    void numbersKeepAllTheirDigits() {
        engine.schemas()
                .put(
                        "default",
                        "parts",
                        json("{'fields': [{'name': 'id', 'type': 'long'}, {'name': 'cost', 'type': 'float'}]}"));

        post(
                GEO + "/rows",
                "{'schema': 'parts', 'rows': [{'id': 9007199254740995, 'cost': 0.12345678901234567890123}]}");

        assertThat(post(GEO + "/graphql", "{'query': '{ parts { id cost } }'}").text())
                .contains(json("{'id':'9007199254740995','cost':0.12345678901234567890123}"));
    }

    @Test
    void metricsCountRequestsAndRows() {
        storeStreets(Scope.of("a\"b\nc"), "ELM CT");
        assertThat(get("/health").json()).isEqualTo(tree("{'status': 'ok'}"));
        // The server counts a request just after answering it, and before the next on that connection.
        get("/v1/schemas/streets");

        assertThat(get("/metrics").text().lines())
                .contains("chestnut_table_rows{collection=\"a\\\"b\\nc\",schema=\"streets\",tenant=\"default\"} 1.0")
                .anyMatch(line -> line.startsWith("chestnut_request_duration_seconds_count{route=\"GET /"));
    }

    @Test
    void anExportThatFailsHalfwayNeverLooksWhole() {
        Interference failure = arguments -> {
            ((OutputStream) arguments[2]).write(new byte[1 << 20]);
            throw new ChestnutException(ErrorCode.UNAVAILABLE, "The disk failed.");
        };
        serve(engineWith("export", failure), ServerLimits.DEFAULTS);

        assertThatThrownBy(() -> post(GEO + "/export", "{'schema': 'streets'}")).hasCauseInstanceOf(IOException.class);
        try (Chestnut client = new ChestnutClient(server.url().toString(), null)) {
            assertThatThrownBy(() -> client.export(
                            Scope.DEFAULT,
                            ExportRequest.of("streets", FileFormat.CSV),
                            OutputStream.nullOutputStream()))
                    .hasMessage("The disk failed.");
        }
    }
}
