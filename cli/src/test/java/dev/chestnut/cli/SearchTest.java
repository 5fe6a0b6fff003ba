package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class SearchTest extends CommandTest {
    @BeforeEach
    void load() {
        loadStreets();
    }

    @Test
    void json_hasTheVerdictAndEachMatchWithItsRows() {
        JsonNode result =
                shell.run("search", "Chestnut Street", "--format", "json").json();

        assertThat(result.get("verdict").asText()).isEqualTo("matched");
        JsonNode best = result.at("/matches/0");
        assertThat(best.fieldNames())
                .toIterable()
                .containsExactly("schema_name", "index_name", "index_value", "text", "score", "row_count", "rows");
        assertThat(best.get("index_value")).hasToString("[\"CHESTNUT ST\"]");
        assertThat(best.get("row_count").asInt()).isEqualTo(2);
        assertThat(best.get("rows").findValuesAsText("city")).containsExactlyInAnyOrder("Salem", "Dover");
    }

    @Test
    void options_narrowAndExplain() {
        assertThat(shell.run("search", "chesnut st", "--rows", "1", "--limit", "1", "--explain")
                        .succeeded()
                        .out())
                .startsWith("Matched: CHESTNUT ST")
                .contains("and 1 more row", "why: ")
                .doesNotContain("WALNUT");
        assertThat(shell.run(
                                "search",
                                "chesnut st",
                                "--where",
                                "{city: {eq: \"Dover\"}}",
                                "--limit",
                                "1",
                                "--format",
                                "csv")
                        .lines())
                .hasSize(2)
                .last()
                .asString()
                .endsWith(",2,CHESTNUT ST,Dover,1240,");
        assertThat(shell.run("search", "lullaby", "--min-score", "0.9").lines()).containsExactly("No match.");
    }

    @Test
    void text_isNeverTakenForAnythingElse() {
        for (String text : new String[] {"-chestnut st", "@streets.csv", "${sys:user.home}", "status"}) {
            assertThat(shell.run("search", text, "--format", "json").json().has("verdict"))
                    .isTrue();
        }
    }

    @Test
    void slipsInNames_suggestTheNearest() {
        assertThat(shell.run("search", "elm", "--schema", "street").failure()).contains("\"streets\"");
        assertThat(shell.run("search", "elm", "--collection", "defualt").failure())
                .contains("\"default\"");
    }

    @Test
    void query_printsEveryFormat() {
        String query = "query($city: String) { streets(where: {city: {eq: $city}}, order_by: \"id\") { id length } }";
        String dover = "{\"city\": \"Dover\"}";

        assertThat(shell.run("query", query, "--variables", dover, "--format", "json")
                        .json())
                .hasToString("{\"data\":{\"streets\":[{\"id\":2,\"length\":1240},{\"id\":4,\"length\":null}]}}");
        assertThat(shell.typing(query)
                        .run("query", "-", "--variables", dover, "--format", "jsonl")
                        .lines())
                .containsExactly("{\"id\":2,\"length\":1240}", "{\"id\":4,\"length\":null}");
        assertThat(shell.run("query", query, "--variables", dover).lines())
                .containsExactly("id  length", "──  ──────", " 2    1240", " 4", "(2 rows)");
        assertThat(shell.run("query", "{ streets_aggregate { count sum { length } } }", "--format", "csv")
                        .lines())
                .containsExactly("count,sum.length", "4,2460");
    }

    @Test
    void query_explainsItsPlanAndItsErrors() {
        assertThat(shell.run("query", "{ streets(where: {city: {eq: \"Dover\"}}) { id } }", "--explain")
                        .lines())
                .last()
                .asString()
                .contains("index", "city", "2 rows read");
        assertThat(shell.run("query", "{ streets { lenght } }").failure()).contains("length");

        Outcome json = shell.run("query", "{ streets { lenght } }", "--format", "json");
        assertThat(json.code()).isEqualTo(1);
        assertThat(Outcome.parse(json.out()).get("errors")).hasSize(1);
    }

    @Test
    void match_givesALineForEachRowInOrder() {
        shell.write("mail.csv", "Address,Town\nWalnut Avenue,Salem\nQuartz Labs,Salem\nChestnut Street,Dover\n");

        Outcome matched = shell.run(
                "match", "mail.csv", "--on", "Address=street_name", "--same", "Town=city", "--format", "jsonl");

        assertThat(matched.jsonLines())
                .extracting(line -> line.at("/input/Address").asText() + ": "
                        + line.get("verdict").asText())
                .containsExactly("Walnut Avenue: matched", "Quartz Labs: none", "Chestnut Street: matched");
        assertThat(matched.jsonLines().getLast().at("/matches/0/rows/0/id").asInt())
                .isEqualTo(2);
        assertThat(matched.err()).contains("3 rows: 2 matched, 0 ambiguous, 1 with no match");
    }

    @Test
    void match_saysWhyARowIsAmbiguous() {
        shell.write("mail.csv", "Address\nCHESTNUT ST\n");

        Outcome table = shell.onTerminal(100).run("match", "mail.csv", "--on", "Address=street_name");

        assertThat(table.lines()).anyMatch(line -> line.matches("CHESTNUT ST +ambiguous \\(tie\\) +1\\.00 .*"));
        assertThat(table.out() + table.err()).contains("1 ambiguous (1 tied, 0 unsure)");
    }

    @Test
    void match_writesAFileOrATable() {
        shell.write("mail.csv", "Address\nWalnut Avenue\n");

        shell.run("match", "mail.csv", "--on", "Address=street_name", "--output", "found.csv")
                .succeeded();

        assertThat(folder.resolve("found.csv")).content().contains("Address,verdict,score", "WALNUT AVE");
        assertThat(shell.onTerminal(100)
                        .run("match", "mail.csv", "--on", "Address=street_name")
                        .lines())
                .anyMatch(line -> line.matches("Walnut Avenue +matched +[01]\\.\\d\\d +WALNUT AVE.*"));
        assertThat(shell.run("match", "mail.csv", "--on", "Address=street_name", "--output", "./mail.csv")
                        .misuse())
                .contains("would overwrite the input");
    }
}
