package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;

final class LoadTest extends CommandTest {
    @Test
    void reportsRowsTypesAndIndexes() {
        Outcome first =
                shell.run("load", "streets.csv", "--key", "id", "--index", "city,length", "--match", "street_name");

        assertThat(first.lines())
                .startsWith("Loaded 4 rows into \"streets\" in collection \"default\".")
                .contains(
                        "Rows:     4 read, 4 stored, 0 replaced, 0 rejected",
                        "Index over several fields: city,length (exact)")
                .anyMatch(line -> line.matches("id +integer +key.*"))
                .anyMatch(line -> line.matches("street_name +string +exact and fuzzy +Street Name"));
        assertThat(first.err()).isEmpty();
        assertThat(shell.run("load", "streets.csv").lines())
                .contains("Rows:     4 read, 4 stored, 4 replaced, 0 rejected");
    }

    @Test
    void aFileWithoutAKey_loadedAgain_isSaidToAddNothing() {
        shell.run("load", "streets.csv").succeeded();

        assertThat(shell.run("load", "streets.csv").lines())
                .anyMatch(line -> line.contains("again, which added none"))
                .contains("Rows:     4 read, 0 new, 4 already there, 0 rejected");
        assertThat(shell.run("load", "streets.csv", "--format", "json")
                        .json()
                        .get("replaced")
                        .asInt())
                .isEqualTo(4);
        assertThat(shell.run("load", "streets.csv", "--append").lines())
                .contains("Rows:     4 read, 4 stored, 0 replaced, 0 rejected");
    }

    @Test
    void replace_reportsTheCountsBeforeAndAfter() {
        loadStreets();

        Outcome replaced =
                shell.typing("id,street_name\n9,ELM ST\n").run("load", "-", "--schema", "streets", "--replace");

        assertThat(replaced.lines()).contains("Table:    4 rows before, 1 after");
        assertThat(storedIds("default")).containsExactly(9);
    }

    @Test
    void references_areSuggestedFollowedAndChecked() {
        shell.write("ports.csv", "code,name\nA,Alder\nB,Birch\nC,Cedar\nD,Dock\n");
        shell.write("trips.csv", "origin\nA\nB\nC\nD\nZ\n");
        shell.run("load", "ports.csv", "--key", "code").succeeded();

        assertThat(shell.run("load", "trips.csv").err()).contains("--references origin=ports");
        shell.run("load", "trips.csv", "--references", "origin=ports").succeeded();

        assertThat(shell.run("query", "{ trips { origin_row { name } } }", "--format", "csv")
                        .lines())
                .startsWith("origin_row.name", "Alder")
                .hasSize(6);
        assertThat(shell.run("query", "{ ports(limit: 1) { trips_by_origin { origin } } }")
                        .out())
                .contains("{\"origin\":\"A\"}");
        assertThat(shell.run("check", "--format", "json")
                        .json()
                        .at("/1/dangling")
                        .asInt())
                .isEqualTo(1);
        assertThat(shell.run("load", "trips.csv", "--references", "origin").err())
                .contains("FIELD=SCHEMA");
    }

    @Test
    void suggest_completesWhatWasLoaded() {
        shell.write("ports.csv", "name\nAlder Field\nBirch Harbour\n");
        shell.run("load", "ports.csv").succeeded();

        assertThat(shell.run("suggest", "harb", "--format", "csv").lines())
                .containsExactly("text,row_count,schema_name,index_name", "Birch Harbour,1,ports,name");
        assertThat(shell.run("suggest", "harb", "--format", "json")
                        .json()
                        .at("/matches/0/parts/1/text")
                        .asText())
                .isEqualTo("Harb");
    }

    @Test
    void dryRun_showsRowsAndStoresNothing() {
        assertThat(shell.run("load", "streets.csv", "--dry-run").succeeded().out())
                .contains("nothing stored", "LA PEÑA BLVD");
        assertThat(shell.run("schema", "list", "--format", "json").json()).isEmpty();
        assertThat(folder.resolve("chestnut-data")).doesNotExist();
    }

    @Test
    void badRows_stopTheLoadUnlessSkipped() {
        shell.write("lots.csv", "lot\n1\n77-B\n3\n");
        shell.write("lots-rejects.csv", "kept");

        Outcome refused = shell.run("load", "lots.csv", "--type", "lot=integer");
        Outcome skipped = shell.run("load", "lots.csv", "--type", "lot=integer", "--skip-bad-rows", "--format", "json");

        assertThat(refused.code()).isEqualTo(1);
        assertThat(refused.err()).contains("77-B", "--skip-bad-rows");
        JsonNode report = skipped.json();
        assertThat(report.get("read").asInt()).isEqualTo(3);
        assertThat(report.get("stored").asInt()).isEqualTo(2);
        assertThat(report.get("rejected").asInt()).isEqualTo(1);
        assertThat(skipped.err()).contains("lots-rejects-2.csv", "line 3");
        assertThat(folder.resolve("lots-rejects-2.csv")).content().contains("77-B");
        assertThat(folder.resolve("lots-rejects.csv")).hasContent("kept");
    }

    @Test
    void readingOptions_reachTheReader() {
        shell.write("costs.txt", "Made in May\npart|cost|due\nhinge|1,234|05/06/2031\npin|n/a|\nTotal|1,234|\n");

        shell.run(
                        "load",
                        "costs.txt",
                        "--input-format",
                        "csv",
                        "--delimiter",
                        "|",
                        "--skip-rows",
                        "1",
                        "--skip-footer",
                        "1",
                        "--null",
                        "n/a",
                        "--decimal",
                        "comma",
                        "--date-order",
                        "dmy",
                        "--source",
                        "urn:costs")
                .succeeded();

        assertThat(shell.run("query", "{ costs { part cost due _source } }", "--format", "csv")
                        .lines())
                .containsExactly("part,cost,due,_source", "hinge,1.234,2031-06-05,urn:costs", "pin,,,urn:costs");
    }

    @Test
    void onATerminal_drawsProgressAndErasesIt() {
        assertThat(shell.onTerminal(100).run("load", "streets.csv").succeeded().err())
                .contains("%")
                .endsWith("\r\033[K");
    }

    @Test
    void aLoadThatWouldLoseOrDoubleRows_stopsAndNamesTheWayOn() {
        loadStreets();
        shell.write("streets.csv", "id,width\n1,7\n");
        shell.write("sums.csv", "name,n\na,1\nb,2\nTotal,3\n");

        Outcome tried = shell.run("load", "streets.csv", "--dry-run").succeeded();
        assertThat(tried.lines()).contains("Would:    add 0 rows, change 1, remove 0, and leave 0 the same");
        assertThat(tried.err()).contains("would stop", "--update");
        assertThat(shell.run("load", "streets.csv").code()).isEqualTo(1);
        assertThat(shell.run("load", "streets.csv", "--update").succeeded().err())
                .isEmpty();
        assertThat(shell.run("load", "streets.csv", "--yes").succeeded().err()).contains("erases");
        assertThat(shell.run("load", "sums.csv", "--keep-totals").lines())
                .anyMatch(line -> line.startsWith("Loaded 3 rows"));
        assertThat(shell.run("load", "sums.csv", "--append", "--forget").lines())
                .contains("Table:    3 rows before, 5 after");
    }
}
