package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class DecisionsTest extends CommandTest {
    private static final String LINES = """
            {"input": {"name": "Old Mill Co"}, "row": {"id": 3}, "same": true}
            {"row": {"id": 1}, "other": {"id": 2}, "same": false, "by": "ann"}
            """;

    @BeforeEach
    void loadFirms() {
        shell.write(
                "firms.csv",
                "id,name,city\n1,Harbour Books,Leeds\n2,Harbour Books,York\n3,Zenith Milling,Hull\n4,Quince Bakery,Ely\n");
        shell.run("load", "firms.csv", "--key", "id", "--match", "name").succeeded();
    }

    private JsonNode list() {
        return shell.run("decisions", "list", "--format", "json").json();
    }

    @Test
    void whatIsListed_canBePutBack() {
        shell.write("decided.jsonl", LINES);
        assertThat(shell.run("decisions", "put", "decided.jsonl", "--by", "bo").lines())
                .containsExactly("Stored 2 decisions.");
        JsonNode listed = list();
        assertThat(listed.findValuesAsText("by")).containsExactly("bo", "ann");
        assertThat(shell.run("search", "old mill co").lines())
                .startsWith("Matched: Zenith Milling", "A decision settled it.");

        for (String format : List.of("jsonl", "json", "csv")) {
            shell.write(
                    "saved." + format,
                    String.join(
                            "\n",
                            shell.run("decisions", "list", "--format", format).lines()));
            assertThat(shell.run("decisions", "delete").err()).contains("Add --yes");
            shell.run("decisions", "delete", "--yes").succeeded();
            assertThat(list()).isEmpty();
            shell.run("decisions", "put", "saved." + format).succeeded();
            assertThat(list()).isEqualTo(listed);
        }

        shell.run("decisions", "delete", listed.at("/0/id").asText()).succeeded();
        assertThat(list()).containsExactly(listed.get(1));
    }

    @Test
    void decisions_surviveABackup(@TempDir Path elsewhere) {
        Shell direct = Shell.in(elsewhere);
        direct.write("firms.csv", "id\n1\n2\n");
        direct.write("decided.jsonl", "{\"row\": {\"id\": 1}, \"other\": {\"id\": 2}, \"same\": true}");
        direct.run("load", "firms.csv", "--key", "id").succeeded();
        direct.run("decisions", "put", "decided.jsonl").succeeded();
        direct.run("backup", "saved").succeeded();
        direct.run("restore", "saved", "--data", "restored").succeeded();

        assertThat(direct.run("decisions", "list", "--data", "restored").lines())
                .hasSize(1)
                .isEqualTo(direct.run("decisions", "list").lines());
    }

    @Test
    void faultyLine_isNamed() {
        shell.write("decided.jsonl", LINES + "{\"input\": {\"name\": \"x\"}, \"row\": {\"id\": 3}}\n");

        assertThat(shell.run("decisions", "put", "decided.jsonl").err()).contains("Decision 3", "\"same\"");
        assertThat(shell.run("decisions", "put", "firms.csv").err()).contains("no column \"verdict\"");
        assertThat(list()).isEmpty();
    }

    @Test
    void correctedMatchOutput_settlesTheNextRun() {
        shell.write(
                "asked.csv",
                "Supplier,City\nHarbour Books,Bath\nOld Mill Co,Hull\nQuince Bakery,Ely\nZenith Milling,Ely\nHARBOUR BOOKS,Rye\n");
        List<String> lines = new ArrayList<>(
                shell.run("match", "asked.csv", "--on", "Supplier=name").lines());
        lines.set(1, lines.get(1).replace(",1,Harbour", ",2,Harbour"));
        lines.set(2, "Old Mill Co,Hull,none,0.01,3,,,,");
        lines.set(3, lines.get(3).replace("matched", "None"));
        lines.set(4, "Zenith Milling,Ely,none,1.000,,,,,");
        shell.write("corrected.csv", String.join("\n", lines));

        assertThat(shell.run("decisions", "put", "corrected.csv").lines())
                .containsExactly("Stored 4 decisions. Passed over 1 line that nobody changed or marked as reviewed.");
        assertThat(shell.run("match", "asked.csv", "--on", "Supplier=name")
                        .lines()
                        .subList(1, 6))
                .satisfiesExactly(
                        line -> assertThat(line).contains(",matched,1.000,2,").endsWith(",decided"),
                        line -> assertThat(line).contains(",matched,1.000,3,"),
                        line -> assertThat(line).contains(",none,").endsWith(",decided"),
                        line -> assertThat(line).contains(",none,"),
                        line -> assertThat(line).endsWith(",tie"));
    }

    @Test
    void linesThatNobodyChanged_decideNothing() {
        shell.write("asked.csv", "name\nQuince Bakery\nHarbour Books\nNobody At All\n");
        for (String top : List.of("1", "3")) {
            shell.run("match", "asked.csv", "--top", top, "--output", "out.xlsx")
                    .succeeded();
            assertThat(shell.run("decisions", "put", "out.xlsx").lines().getFirst())
                    .startsWith("Stored 0 decisions. Passed over");
        }
        assertThat(list()).isEmpty();
    }

    @Test
    void matchedLine_countsIfItsRowWasChanged_orItIsMarked() {
        shell.write("corrected.csv", """
                name,verdict,score,match_id,match_name,match_city,candidates,reason,reviewed
                Quince Bakery,matched,1.000,3,Quince Bakery,Ely,,,
                Zenith Milling,matched,1.000,2,Harbour Books,York,,,
                Quince Bakry,matched,0.950,4,Quince Bakery,Ely,,,x
                Zenith Miling,matched,0.950,3,Zenith Milling,Hull,,,FALSE
                Harbour Bks,matched,0.901,4,Quince Bakery,Ely,,,
                Harbour Books,ambiguous,,,,,Harbour Books | Harbour Books,tie,false
                """);

        assertThat(shell.run("decisions", "put", "corrected.csv").err()).contains("passed over: row 5.");
        assertThat(decided())
                .containsExactlyInAnyOrder("Quince Bakery true 3", "Zenith Milling true 2", "Quince Bakry true 4");
    }

    @Test
    void strikingOutTheFirstRank_doesNotChooseTheSecond() {
        shell.write("corrected.csv", """
                name,verdict,score,match_id,rank,reason
                Quince Bakery,none,1.000,4,1,
                Quince Bakery,matched,0.020,3,2,
                Harbour Books,ambiguous,1.000,1,1,tie
                Harbour Books,matched,1.000,2,2,tie
                Old Mill,matched,0.020,3,2,
                Old Mill,none,0.030,1,1,
                """);

        shell.run("decisions", "put", "corrected.csv").succeeded();
        assertThat(decided())
                .containsExactlyInAnyOrder("Quince Bakery false 4", "Harbour Books true 2", "Old Mill true 3");
    }

    /** The input has a score of its own. Each case lists the columns in the order that they were saved in. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "0 1 2 3 4 5 6 7 8 9 10",
                "10 9 8 7 6 5 4 3 2 1 0",
                "3 0 1 2 4 5 6 7 8 9 10",
                "3 4 5 6 7 8 9 10 0 1 2",
                "0 6 5 8 1 2 3 4 7 9 10",
                "1 2 3 4 5 6 7 8 9 10 0",
                "0 8 9 1 2 3 4 5 6 7 10"
            })
    void columnsInAnyOrderAndCase_giveTheSameDecisions(String order) {
        List<String> lines = List.of(
                "Supplier,City,score,verdict,score_2,match_id,match_name,match_city,candidates,reason,reviewed",
                "Harbour Books,Bath,7,matched,0.500,2,Harbour Books,York,Harbour Books | Harbour Books,tie,",
                "Quince Bakery,Ely,0,none,1.000,4,Quince Bakery,Ely,,,",
                "Zenith Milling,Hull,0,matched,1.000,3,Zenith Milling,Hull,,,",
                "Zenith Miling,Hull,0,matched,0.950,3,Zenith Milling,Hull,,,x");
        List<String> saved = new ArrayList<>();
        for (String line : lines) {
            List<String> cells = List.of(line.split(",", -1));
            saved.add(Stream.of(order.split(" "))
                    .map(at -> cells.get(Integer.parseInt(at)))
                    .collect(Collectors.joining(",")));
        }
        saved.set(0, saved.getFirst().toUpperCase(Locale.ROOT));
        shell.write("corrected.csv", String.join("\n", saved));

        shell.run("decisions", "put", "corrected.csv", "--on", "Supplier=name").succeeded();

        assertThat(decided())
                .containsExactlyInAnyOrder("Harbour Books true 2", "Quince Bakery false 4", "Zenith Miling true 3");
    }

    @Test
    void theInputsOwnRankAndReviewed_areNotTakenForTheMatchs() {
        shell.write("kept.csv", """
                name,rank,reviewed,verdict,score,match_id,candidates,reason
                Quince Bakery,2,yes,matched,1.000,4,,
                """);
        shell.write("moved.csv", """
                verdict,name,rank,score,match_id,candidates,reason
                matched,Quince Bakery,2,1.000,4,,
                """);

        shell.run("decisions", "put", "kept.csv").succeeded();
        assertThat(shell.run("decisions", "put", "moved.csv").err()).contains("\"rank\"", "\"candidates\"", "Rename");
        assertThat(list()).isEmpty();
    }

    private List<String> decided() {
        List<String> decided = new ArrayList<>();
        list().forEach(each ->
                decided.add(each.at("/input/name").asText() + " " + each.get("same") + " " + each.at("/row/id")));
        return decided;
    }
}
