package dev.chestnut.server.mcp;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.api.Scope;
import dev.chestnut.api.WriteRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ToolsTest extends AgentTest {

    @Test
    void describe_givesFieldsCountsAndTheCommonestValues() {
        storeStreets(Scope.DEFAULT, "ELM CT", "OAK LN", "OAK LN", "MILL RD");

        assertThat(call("describe_tables", Map.of())).isEqualTo(tree("""
                {'collection': 'default', 'tables': [{'name': 'streets', 'rows': 4, 'key': ['id'],
                  'searchable': ['street_name'], 'fields': [
                    {'name': 'id', 'type': 'string', 'examples': ['s1', 's2', 's3']},
                    {'name': 'street_name', 'type': 'string', 'examples': ['OAK LN', 'ELM CT', 'MILL RD']},
                    {'name': 'length', 'type': 'integer', 'examples': [100, 200, 300]}]}]}"""));
    }

    @Test
    void describe_pagesThroughAWideTable() {
        List<String> fields = IntStream.range(0, 450).mapToObj(i -> "f" + i).toList();
        load("wide", String.join(",", fields) + "\n" + "1234567,".repeat(449) + "1\n");
        assertThat(call("describe_tables", Map.of()).get("tables"))
                .isEqualTo(tree("[{'name': 'wide', 'rows': 1, 'field_count': 450}]"));

        JsonNode first = call("describe_tables", Map.of("table", "wide"));
        List<String> seen = new ArrayList<>(first.at("/tables/0/fields").findValuesAsText("name"));
        assertThat(first.at("/notes/0").asText()).contains("\"offset\": " + seen.size());
        JsonNode second = call("describe_tables", Map.of("table", "wide", "offset", seen.size()));
        seen.addAll(second.at("/tables/0/fields").findValuesAsText("name"));

        assertThat(seen).isEqualTo(fields);
        assertThat(second.has("notes")).isFalse();
    }

    @Test
    void find_givesTheStoredSpellingAndItsRows() {
        storeStreets(Scope.DEFAULT, "CHESTNUT ST", "CHESTNUT ST", "MILL RD");

        JsonNode found = call(
                "find_value", Map.of("text", "Chestnut Street", "table", "", "where", "{\"length\": {\"gt\": 100}}"));

        assertThat(found.get("verdict").asText()).isEqualTo("matched");
        assertThat(found.at("/matches/0/value").asText()).isEqualTo("CHESTNUT ST");
        assertThat(found.at("/matches/0/field").asText()).isEqualTo("street_name");
        assertThat(found.at("/matches/0/rows"))
                .isEqualTo(tree("[{'id': 's2', 'street_name': 'CHESTNUT ST', 'length': 200}]"));
        assertThat(call("find_value", Map.of("text", "quixotic zebra"))
                        .at("/notes/0")
                        .asText())
                .startsWith("No stored value means");
    }

    @Test
    void query_explainsACountOfNothing() {
        load("films", "title\nMoby Dick\n");
        String count = "{ films_aggregate(where: {title: {contains: \"%s\"}}) { count } }";

        assertThat(query(count.formatted("moby")).at("/notes/0").asText()).contains("ignore_case");
        assertThat(query(count.formatted("Moby")).has("notes")).isFalse();
    }

    @Test
    void query_tellsWhetherWhereOrHavingLeftNothing() {
        load("stock", "item,count\nNail,0\n");
        String groups = "{ stock_aggregate(where: {count: {gte: %s}}, %s having: {count: {gt: 5}}) { count } }";

        for (String by : List.of("", "group_by: [\"item\"],")) {
            assertThat(query(groups.formatted(0, by)).get("notes"))
                    .singleElement()
                    .asString()
                    .contains("no group passed having");
            assertThat(query(groups.formatted(1, by)).get("notes"))
                    .singleElement()
                    .asString()
                    .contains("No row passed");
        }
        assertThat(query("{ stock_aggregate(where: {count: {gt: 0}}) { n: count } }")
                        .at("/notes/0")
                        .asText())
                .startsWith("No row passed");
        assertThat(query("{ stock { count } }").has("notes")).isFalse();
    }

    @Test
    void find_leavesOutUnrelatedRows() {
        load("films", "title\nMoby Dick\nMoby Doll and the Sea\nDuck Soup\nMonty Python\n");

        JsonNode found = call("find_value", Map.of("text", "moby dick"));

        assertThat(found.findValues("rows")).containsExactly(tree("[{'title': 'Moby Dick'}]"));
        assertThat(found.findValuesAsText("value")).doesNotContain("Duck Soup", "Monty Python");
        assertThat(call("find_value", Map.of("text", "mouldy zebra")).findValues("rows"))
                .isEmpty();
    }

    @Test
    void relationsAreDescribed_andEveryExampleRuns() {
        engine.schemas()
                .put(
                        "default",
                        "airports",
                        json("{'fields': [{'name': 'iata', 'primary_key': true}, {'name': 'name'}, {'name': 'city'},"
                                + " {'name': 'state'}, {'name': 'latitude', 'type': 'float'}]}"));
        engine.schemas()
                .put(
                        "default",
                        "flights",
                        json(
                                "{'fields': [{'name': 'id'}, {'name': 'origin', 'references': 'airports'},"
                                        + " {'name': 'carrier'}, {'name': 'day', 'type': 'date'}, {'name': 'delay', 'type': 'integer'}]}"));
        engine.write(Scope.DEFAULT, WriteRequest.of("airports", List.of(Map.of("iata", "ATL"))));
        engine.write(Scope.DEFAULT, WriteRequest.of("flights", List.of(Map.of("origin", "ATL"))));

        assertThat(call("describe_tables", Map.of()).findValues("relations"))
                .containsExactly(
                        tree("['flights_by_origin: a list of flights']"),
                        tree("['origin_row: the row of airports whose key is origin']"));
        List<String> examples = client.listTools()
                .tools()
                .getLast()
                .description()
                .lines()
                .filter(line -> line.startsWith("{ "))
                .toList();
        assertThat(examples)
                .hasSize(5)
                .allMatch(example -> query(example.replace("{...}", "{}")).has("data"));
    }

    @Test
    void find_onAFieldWithNoIndex_givesAQueryThatWorks() {
        engine.schemas().put("default", "notes", json("{'fields': [{'name': 'body', 'type': 'string'}]}"));
        engine.write(Scope.DEFAULT, WriteRequest.of("notes", List.of(Map.of("body", "MATTE BLACK"))));

        String advice = refusal("find_value", Map.of("text", "Matte \"black\"", "field", "body"));

        assertThat(query(advice.substring(advice.indexOf('{')))
                        .at("/data/notes/0/body")
                        .asText())
                .isEqualTo("MATTE BLACK");
        assertThat(query("{ notes(where: {body: {eq: \"black\"}}) { body } }")
                        .at("/notes/0")
                        .asText())
                .contains("matches");
    }

    @Test
    void matches_countsTheRowsWithEveryWord_andSaysHowToWiden() {
        load("films", "genre\nHorror\nComedy\nComedy Horror\nDrama\n");

        JsonNode count = query("{ films_aggregate(where: {genre: {matches: \"horor\"}}) { count } }");
        JsonNode none = query("{ films(where: {genre: {matches: \"xylophone\"}}) { genre } }");

        assertThat(count.at("/data/films_aggregate/0/count").asInt()).isEqualTo(2);
        assertThat(none.at("/notes/0").asText()).contains("min_score: 0");
    }

    @Test
    void aGuessedValueOrField_isAnsweredWithTheStoredOne() {
        load("paints", "finish\nMATTE BLACK\n");

        JsonNode none = query("{ paints(where: {finish: {eq: \"Matte black\"}}) { finish } }");

        assertThat(none.at("/data/paints")).isEqualTo(tree("[]"));
        assertThat(none.get("notes")).singleElement().asString().contains("MATTE BLACK");
        assertThat(refusal("run_graphql", Map.of("query", "{ paints(where: {finnish: {eq: \"x\"}}) { finish } }")))
                .startsWith("invalid_request: ")
                .contains("Did you mean \"finish\"?");
        assertThat(refusal("find_value", Map.of("text", "black", "field", "finnish")))
                .contains("\"finish\"");
        assertThat(refusal("describe_tables", Map.of("table", "paint")))
                .startsWith("not_found: ")
                .contains("\"paints\"");
    }

    @Test
    void mistakenArguments_areToldWhatToSend() {
        assertThat(refusal("describe_tables", Map.of())).contains("No table has been loaded yet");
        storeStreets(Scope.DEFAULT, "ELM CT");

        assertThat(refusal("find_value", Map.of("query", "elm"))).contains("\"query\" is not known", "text, table");
        assertThat(refusal("find_value", Map.of("text", "100", "field", "length")))
                .contains("is not text");
        assertThat(refusal("find_value", Map.of())).contains("\"text\" is missing");
        assertThat(refusal("find_value", Map.of("text", "elm", "limit", 999))).contains("from 1 to 50");
        assertThat(refusal("find_value", Map.of("text", "elm", "where", "length > 1")))
                .contains("in braces");
        assertThat(refusal("find_value", Map.of("text", "elm", "table", "x".repeat(100_000))))
                .contains("[cut");
        assertThat(refusal("run_graphql", Map.of("query", "mutation { delete_streets }")))
                .startsWith("invalid_request");
        assertThat(rowCount(Scope.DEFAULT)).isEqualTo(1);
    }

    @Test
    void namesThatGraphQlChanges_areShownAsItHasThem() {
        String definition = json("{'fields': [{'name': 'max speed', 'type': 'integer'},"
                + " {'name': 'Straßen-Name', 'type': 'string', 'indexed': true}]}");
        List<String> declared = List.of("road-links", "road links", "road_links", "road_links_aggregate", "2nd", "Ä");
        for (String table : declared) {
            engine.schemas().put("default", table, definition);
            engine.write(Scope.DEFAULT, WriteRequest.of(table, List.of(Map.of("Straßen-Name", table + " way"))));
        }

        for (String table : declared) {
            JsonNode described = call("describe_tables", Map.of("table", table)).at("/tables/0");
            String name = described.get("name").asText();
            String field = described.at("/searchable/0").asText();
            String aggregate = described.path("aggregate").asText(name + "_aggregate");

            assertThat(query("{ rows: %s { value: %s } all: %s { count } }".formatted(name, field, aggregate))
                            .get("data"))
                    .isEqualTo(tree("{'rows': [{'value': '" + table + " way'}], 'all': [{'count': 1}]}"));
            JsonNode match = call("find_value", Map.of("text", table + " way", "table", name, "field", field))
                    .at("/matches/0");
            assertThat(match.get("table").asText()).isEqualTo(name);
            assertThat(match.at("/rows/0/" + field).asText()).isEqualTo(table + " way");
        }
    }

    @Test
    void aMatchThatSpansFields_namesThemAsGraphQlDoes() {
        engine.schemas()
                .put(
                        "default",
                        "goods",
                        json("{'fields': [{'name': 'made by', 'indexed': true}, {'name': 'title', 'indexed': true}]}"));
        engine.write(Scope.DEFAULT, WriteRequest.of("goods", List.of(Map.of("made by", "Acme", "title", "Kettle"))));

        JsonNode match = call("find_value", Map.of("text", "acme kettle")).at("/matches/0");

        assertThat(match.get("field").asText()).isEqualTo("made_by,title");
    }

    @Test
    void aCutReply_saysHowToPage_andPagingMissesNoRow() {
        load(
                "notes",
                IntStream.range(0, 150)
                        .mapToObj(n -> n + "," + "word ".repeat(80) + "end")
                        .collect(joining("\n", "n,body\n", "")));

        JsonNode cut = query("{ notes { n body } }");
        int limit = cut.at("/data/notes").size();
        assertThat(limit).isBetween(40, 50);
        assertThat(cut.has("next_cursor")).isFalse();
        assertThat(cut.get("notes")).singleElement().asString().contains("limit: " + limit);

        List<Integer> seen = new ArrayList<>();
        Map<String, Object> variables = new HashMap<>();
        String paged = "query($after: String) { notes(limit: " + limit + ", after: $after) { n body } }";
        do {
            JsonNode page = call("run_graphql", Map.of("query", paged, "variables", variables));
            page.at("/data/notes").forEach(row -> seen.add(row.get("n").asInt()));
            variables.put("after", page.at("/next_cursor/notes").asText(null));
        } while (variables.get("after") != null);
        assertThat(seen).isEqualTo(IntStream.range(0, 150).boxed().toList());
    }

    @Test
    void aTextLongerThanAReply_isCutAndSaysSo() {
        load("books", "title,body\nMoby Dick," + "🐳".repeat(30_000) + "\n");

        assertThat(query("{ books { body } }").at("/data/books/0/body").asText())
                .isEqualTo("🐳".repeat(4000) + "…[cut, 52000 more characters]");
        assertThat(call("find_value", Map.of("text", "moby dick"))
                        .at("/matches/0/rows/0/body")
                        .asText())
                .endsWith("more characters]");
        String aliases =
                IntStream.range(0, 900).mapToObj(i -> "a" + i + ": title").collect(joining(" title "));
        assertThat(refusal(
                        "run_graphql",
                        Map.of("query", "{ books { " + aliases + " b: body } b: books { " + aliases + " } }")))
                .startsWith("limit_exceeded")
                .contains("Select fewer fields");
    }

    @Test
    void numbersThatADoubleWouldRound_areText() {
        load("parts", "id,price\n9007199254740995,1.50\n2,0.12345678901234567890123\n");

        assertThat(query("{ parts { id price } }").at("/data/parts"))
                .isEqualTo(
                        tree(
                                "[{'id': '9007199254740995', 'price': 1.5}, {'id': '2', 'price': '0.12345678901234567890123'}]"));
        JsonNode byNumber = call(
                "run_graphql",
                Map.of(
                        "query",
                        "query($id: BigInt) { parts(where: {id: {eq: $id}}) { id } }",
                        "variables",
                        Map.of("id", 9007199254740995L)));
        assertThat(byNumber.at("/data/parts/0/id").asText()).isEqualTo("9007199254740995");
        assertThat(byNumber.at("/notes/0").asText()).contains("as a string");
    }

    @Test
    void collections_needNamingOnlyWhenThereIsAChoice() {
        storeStreets(Scope.of("geo"), "ELM CT");
        assertThat(call("describe_tables", Map.of()).get("collection").asText()).isEqualTo("geo");

        storeStreets(Scope.of("old"), "OAK LN");
        assertThat(refusal("find_value", Map.of("text", "elm"))).contains("\"geo\", \"old\"");
        assertThat(call("describe_tables", Map.of("collection", "old")).get("other_collections"))
                .isEqualTo(tree("['geo']"));

        connect("/mcp?collection=geo", "");
        assertThat(call("describe_tables", Map.of()).toString())
                .contains("ELM CT")
                .doesNotContain("\"old\"");
        assertThat(refusal("run_graphql", Map.of("query", "{ streets { id } }", "collection", "old")))
                .startsWith("not_found");
    }
}
