package dev.chestnut.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Schema;
import dev.chestnut.api.Scope;
import dev.chestnut.server.http.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What {@code structured-diag} and the loader's prompts make of samples. RealClientsTest runs the loader itself. */
class DiagnosisTest extends ServerTest {
    private static final String SERVICE = "/api/v1/flow/default/service/";
    private static final String ORDERS = json("""
            {'name': 'Our orders', 'weight': 1.50, 'fields': [
              {'name': 'id', 'primary_key': true}, {'name': 'amount', 'type': 'float'},
              {'name': 'units', 'type': 'integer'}, {'name': 'day', 'type': 'date'},
              {'name': 'state', 'enum': ['open', 'paid']}]}""");

    @BeforeEach
    void putSchemas() {
        engine.schemas().put("default", "streets", STREETS);
        engine.schemas().put("default", "orders", ORDERS);
    }

    @Test
    void aSampleCutAnywhere_givesTheSameDescriptorOrAsksForMore() {
        Map<String, String> formats = Map.of(
                "id\tamount\tday\n1\t-2.5\t2026-01-31\n\"2\n\"\"\"\t-1e3\t2026-02-01\n",
                "{'type': 'csv', 'encoding': 'utf-8', 'options': {'delimiter': '\\t', 'has_header': true, 'header': true}}",
                json("\uFEFF{'n': [1], 'a.b': [{'id': 1, 'amount': 2.50, 'day': null}, {'id': 'é', 'amount': -1e3}]}"),
                "{'type': 'json', 'encoding': 'utf-8-sig', 'options': {'root_path': '$.a.b'}}",
                "<a><b><r id='1'><amount>2</amount><day/></r><r id='2'><day>2026-02-01</day></r></b></a>",
                "{'type': 'xml', 'encoding': 'utf-8', 'options': {'record_path': './b/r'}}",
                "<a><r><field k='id'>1</field><field k='amount'/><field k='day'/></r><r><field k='id'>2</field></r></a>",
                "{'type': 'xml', 'encoding': 'utf-8', 'options': {'record_path': './r', 'field_attribute': 'k'}}");
        formats.forEach((file, format) -> {
            JsonNode whole = diag("diagnose", file).path("descriptor");
            assertThat(whole.path("format")).as("%s", diag("diagnose", file)).isEqualTo(tree(format));
            assertThat(whole.findValuesAsText("target_field")).startsWith("id", "amount", "day");
            boolean answered = false;
            for (int length = 2; length < file.length(); length++) {
                JsonNode reply = diag("diagnose", file.substring(0, length));
                answered |= !reply.has("error");
                if (answered) {
                    assertThat(reply.path("descriptor"))
                            .as("%s: %s", length, reply)
                            .isEqualTo(whole);
                } else {
                    assertThat(error(reply)).as(file.substring(0, length)).containsAnyOf("no whole row", "date field");
                }
            }
            assertThat(answered).as(file).isTrue();
        });
        assertThat(engine.collections().list("default")).isEmpty();
        assertThat(engine.schemas().list("default")).extracting(Schema::name).containsExactly("orders", "streets");
    }

    @Test
    void whatTheLoaderWouldDropOrChange_fitsNoSchema() {
        Map<String, String> reasons = new HashMap<>();
        reasons.put("id,amount,units,colour\n1,2,3,red\n", "no field for \"colour\"");
        reasons.put("amount,units,day\n2,3,2026-01-01\n", "needs \"id\"");
        reasons.put("id,amount,units\n1,2,007\n", "\"007\"");
        reasons.put("id,amount,units\n1,2,1.000\n", "\"1.000\"");
        reasons.put("id,amount,units\n1,2,3000000000\n", "3000000000");
        reasons.put("id;amount;units\n1;2,5;3\n", "\"2,5\"");
        reasons.put("id;amount;units\n1;1.200;3\n", "\"1.200\"");
        reasons.put("id;amount;units\n1;2;3\n2;2,5;", "\"2,5\"");
        reasons.put("id,amount,day\n1,2,31/01/2026\n", "\"31/01/2026\"");
        reasons.put("id,amount,day\n1,2,2026-02-30\n", "2026-02-30");
        reasons.put("id,amount,state\n1,2,Paid\n", "\"Paid\"");
        reasons.put("id,amount,units\n1,2,3\n1,4,5\n", "key");
        reasons.put("id,amount,units\n1,2,5,3\n", "no heading");
        reasons.put("id,amount,amount\n1,2,3\n", "two columns");
        reasons.put("id,amount,units\n\"A\" 1,2,3\n", "outside its quotes");
        reasons.put("1,2.5,3,2026-01-01,open\n2,2.5,3,2026-01-01,open\n", "no field for \"1\"");
        reasons.put(json("[{'id': 1.10, 'amount': 1, 'units': 1}]"), "string field");
        reasons.put(json("[{'id': true, 'amount': 1, 'units': 1}]"), "string field");
        reasons.put(json("[{'id': 1, 'amount': 0.12345678901234567891, 'units': 1}]"), "rounded");
        reasons.put(json("[{'id': {'a': 1}, 'amount': 1, 'units': 1}]"), "an object");
        reasons.put(json("[{'id': 1, 'amount': 1, 'units': 1}, {'colour': 'r"), "\"colour\"");
        reasons.put(json("{'id': 1, 'amount': 1, 'units': 1}\n{'id': 2"), "JSON Lines");
        reasons.put(json("{'a': [{'id': 1}], 'b': [{'id': 2}]}"), "several lists");
        reasons.put(json("[{'id': 1,, 'amount'"), "valid JSON");
        reasons.put("<a><r id='1' units='1'><amount in='EUR'>1</amount></r></a>", "attributes");
        reasons.put("<a><r id='1' units='1'><amount>1</amount><amount>2</amount></r></a>", "more than once");
        reasons.put("<a><r id='1' units='1' amount='1'>note</r></a>", "would drop");
        reasons.forEach((sample, reason) -> {
            assertThat(error(diag("generate-descriptor", sample, "schema-name", "orders")))
                    .as(sample)
                    .contains(reason);
            assertThat(error(select(sample, STREETS, ORDERS))).as(sample).isNotEmpty();
        });
    }

    @Test
    void aSchemaIsChosenOnlyIfItStandsOut() {
        String streets = "id,street_name,length\n1,Elm,2\n";
        assertThat(select(streets, ORDERS, STREETS).path("object").asText()).isEqualTo("[\"streets\"]");
        assertThat(select("id,amount,units\n1,2,3", ORDERS.replace("1.50", "1.5"))
                        .path("object")
                        .asText())
                .isEqualTo("[\"orders\"]");
        assertThat(error(select(streets, ORDERS))).contains("No schema fits");
        assertThat(error(select("id,amount\n1,2\n", ORDERS))).contains("too few");
        assertThat(diag("schema-selection", "id,amount\n1,2\n").get("schema-matches"))
                .isEqualTo(tree("[]"));
        assertThat(diag("diagnose", "id,amount\n1,2\n", "schema-name", "orders").has("descriptor"))
                .isTrue();

        String wider = STREETS.replace("]}", json(", {'name': 'city'}]}"));
        engine.schemas().put("default", "roads", wider);
        assertThat(diag("schema-selection", streets).get("schema-matches")).isEqualTo(tree("['streets', 'roads']"));
        assertThat(select(streets, wider, STREETS).path("object").asText()).isEqualTo("[\"streets\"]");

        engine.schemas().put("default", "lanes", STREETS);
        assertThat(error(select(streets, STREETS, wider, STREETS))).contains("several", "lanes", "streets");
        assertThat(error(prompt("diagnose-structured-data", "sample", streets, STREETS)))
                .contains("one definition");
    }

    @Test
    void aFileFitsTheSchemaThatALoadMadeOfIt_whichIsNotWidened() throws IOException {
        String file = "Zip,Price ($),Größe\n00501,2.5,3\n";
        Path path = Files.writeString(folder.resolve("flats.csv"), file);
        engine.load(Scope.DEFAULT, List.of(Input.of(path)), LoadOptions.DEFAULTS, Progress.NONE);

        assertThat(diag("diagnose", file).findValuesAsText("target_field")).containsExactly("zip", "price", "grosse");
        engine.load(
                Scope.DEFAULT,
                List.of(Input.of(Files.writeString(folder.resolve("twins.csv"), "a,a\n1,2\n"))),
                LoadOptions.DEFAULTS,
                Progress.NONE);
        assertThat(diag("diagnose", json("[{'a': 1}]"), "schema-name", "twins").findValuesAsText("target_field"))
                .containsExactly("a");
        assertThat(error(diag("diagnose", file.replace("$", "£")))).contains("no field for \"Price (£)\"");
        assertThat(error(diag("diagnose", file.replace(",3", ",3000000000")))).contains("No schema fits");
    }

    @Test
    void optionsPaddingAndUnseenFields() {
        JsonNode placed = diag(
                "generate-descriptor",
                "a:Elm:3\n",
                "schema-name",
                "streets",
                "options",
                Map.of("delimiter", ":", "has_header", "false"));
        assertThat(placed.findValuesAsText("source_field")).containsExactly("field_1", "field_2", "field_3");
        assertThat(placed.at("/descriptor/format/options"))
                .isEqualTo(tree("{'delimiter': ':', 'has_header': false, 'header': false}"));
        assertThat(diag("diagnose", "id, Amount ($), state,\n1, 2, paid,\n").at("/descriptor/mappings/1"))
                .isEqualTo(tree(
                        "{'source_field': ' Amount ($)', 'target_field': 'amount', 'transforms': [{'type': 'trim'}]}"));
        assertThat(diag("diagnose", json("[{'id': 1, 'units': 2, 'state': 'paid'}, {"))
                        .findValuesAsText("source_field"))
                .containsExactly("id", "units", "state", "amount", "day");
    }

    @Test
    void typesAreDetected_withAKeyThatOnlyReads() {
        String token = engine.keys().create("default", "", true).token();
        Map<String, String> options = Map.of(
                "[id]|name\n1|a, b, c\n", "{'delimiter': '|', 'has_header': true, 'encoding': 'utf-8'}",
                "\uFEFF1;2,5\n2;3,5\n", "{'delimiter': ';', 'has_header': false, 'encoding': 'utf-8-sig'}");
        options.forEach((sample, expected) -> {
            JsonNode reply = request("POST", SERVICE + "structured-diag")
                    .header("Authorization", "Bearer " + token)
                    .body(Json.text(Map.of("operation", "detect-type", "sample", sample)))
                    .send()
                    .json();
            assertThat(reply.path("detected-type").asText()).isEqualTo("csv");
            assertThat(parse(reply.at("/metadata/csv_options").asText())).isEqualTo(tree(expected));
        });
    }

    @Test
    void badRequests_areExplained() {
        assertThat(error(prompt("question", "question", "a", STREETS))).contains("does not offer the prompt");
        assertThat(error(select("a,b\n1,2\n", "{}"))).contains("schemas that exist");
        assertThat(error(diag("guess", "a"))).contains("detect-type");
        assertThat(error(diag("detect-type", " "))).contains("empty");
        assertThat(error(diag("diagnose", "a", "type", "yaml"))).contains("csv, json or xml");
        assertThat(error(diag("generate-descriptor", "a"))).contains("schema-name");
        assertThat(error(diag("diagnose", "a", "schema-name", "street"))).contains("streets");
        assertThat(error(diag("diagnose", "[".repeat(5000)))).contains("valid JSON");
        assertThat(error(diag("diagnose", "<a>".repeat(5000)))).contains("nest");
    }

    private JsonNode diag(String operation, String sample, Object... more) {
        Map<Object, Object> body = new HashMap<>(Map.of("operation", operation, "sample", sample));
        for (int i = 0; i < more.length; i += 2) {
            body.put(more[i], more[i + 1]);
        }
        return send("structured-diag", body);
    }

    private JsonNode select(String sample, String... definitions) {
        return prompt("schema-selection", "question", sample, definitions);
    }

    private JsonNode prompt(String id, String variable, String sample, String... definitions) {
        List<Object> schemas = Stream.of(definitions).map(Json::parse).toList();
        return send("prompt", Map.of("id", id, "variables", Map.of(variable, sample, "schemas", schemas)));
    }

    private JsonNode send(String service, Object body) {
        return request("POST", SERVICE + service).body(Json.text(body)).send().json();
    }

    private static String error(JsonNode reply) {
        return reply.at("/error/message").asText();
    }
}
