package dev.chestnut.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The commands that list, change and delete what is stored. */
final class CatalogTest extends CommandTest {
    private static final String[] DELETE_SALEM = {
        "delete", "--schema", "streets", "--where", "{\"city\": {\"eq\": \"Salem\"}}"
    };

    @Test
    void withNothingLoaded_saysHowToStartAndMakesNoFolder() {
        assertThat(shell.run("search", "elm").failure()).contains("Nothing is loaded", "chestnut load");
        assertThat(shell.run("status").succeeded().err()).contains("Nothing is loaded");
        assertThat(shell.run("collection", "list", "--format", "json").json()).isEmpty();
        assertThat(shell.run("schema", "delete", "streets", "--yes").failure()).isNotEmpty();
        assertThat(folder.resolve("chestnut-data")).doesNotExist();
    }

    @Test
    void delete_needsConsent() {
        loadStreets();

        assertThat(shell.run(DELETE_SALEM).misuse()).contains("2 rows", "--yes");
        Outcome declined = shell.onTerminal(80).typing("\n").run(DELETE_SALEM);
        assertThat(declined.code()).isEqualTo(1);
        assertThat(declined.err()).startsWith("Delete 2 rows from \"streets\"");
        assertThat(storedIds("default")).hasSize(4);

        assertThat(shell.onTerminal(80)
                        .typing("y\n")
                        .run(DELETE_SALEM)
                        .succeeded()
                        .out())
                .startsWith("Deleted 2 rows");
        assertThat(storedIds("default")).containsExactly(2, 4);
    }

    @Test
    void deleting_takesNoRowThatWasWrittenWhileItAsked() {
        loadStreets();
        List<String[]> deletions = List.of(
                DELETE_SALEM,
                new String[] {"schema", "delete", "streets"},
                new String[] {"schema", "delete", "streets", "--everywhere"},
                new String[] {"collection", "delete", "default"});
        for (String[] deletion : deletions) {
            int id = storedIds("default").size() + 1;
            shell.write("more.csv", "Id,Street Name,City,Length\n" + id + ",ELM CT,Salem,90\n");
            InputStream slowYes = new ByteArrayInputStream("y\n".getBytes(UTF_8)) {
                @Override
                public synchronized int read(byte[] bytes, int offset, int length) {
                    shell.run("load", "more.csv", "--schema", "streets").succeeded();
                    return super.read(bytes, offset, length);
                }
            };
            ByteArrayOutputStream printed = new ByteArrayOutputStream();

            assertThat(shell.onTerminal(200).run(slowYes, printed, printed, action -> {}, deletion))
                    .isEqualTo(1);

            assertThat(printed.toString(UTF_8)).contains("Nothing was deleted");
            assertThat(storedIds("default")).hasSize(id);
        }
    }

    @Test
    void collectionDelete_leavesOthersWhole() {
        loadStreets("geo");
        loadStreets("geo_old");

        assertThat(shell.run("collection", "delete", "geo").misuse()).contains("4 rows", "--yes");
        assertThat(shell.run("collection", "delete", "geo", "--yes", "--format", "json")
                        .json())
                .hasToString("{\"deleted\":4}");

        assertThat(shell.run("collection", "list", "--format", "json").json().findValuesAsText("collection"))
                .containsExactly("geo_old");
        assertThat(storedIds("geo_old")).hasSize(4);
        assertThat(shell.run("collection", "delete", "geo_odl", "--yes").failure())
                .contains("geo_old");
    }

    @Test
    void schemaDelete_keepsTheDefinitionUnlessEverywhere() {
        loadStreets("a");
        loadStreets("b");

        shell.run("schema", "delete", "streets", "--collection", "a", "--yes").succeeded();
        assertThat(storedIds("b")).hasSize(4);
        assertThat(shell.run("schema", "delete", "streets", "--everywhere").misuse())
                .contains("4 rows in all collections");

        shell.run("schema", "delete", "streets", "--everywhere", "--yes").succeeded();
        assertThat(shell.run("schema", "list", "--format", "json").json()).isEmpty();
    }

    @Test
    void schemaShow_givesWhatPutTakes_andPutBackfills() {
        loadStreets();
        ObjectNode schema = (ObjectNode)
                shell.run("schema", "show", "streets", "--format", "json").json();
        schema.withArrayProperty("indexes").add("city");
        shell.write("changed.json", "\uFEFF" + schema);

        assertThat(shell.run("schema", "put", "changed.json").succeeded().out()).startsWith("Saved schema \"streets\"");

        assertThat(shell.run("schema", "show", "streets").lines())
                .anyMatch(line -> line.matches("city +string +exact and fuzzy.*"));
        assertThat(shell.run("search", "dovr", "--index", "city").succeeded().out())
                .contains("LA PEÑA BLVD");
        assertThat(shell.typing("{\"name\": ").run("schema", "put", "-").failure())
                .contains("not valid JSON");
    }

    @Test
    void schemaPut_asksBeforeItDiscards_andRefusesAStaleCopy() {
        loadStreets();
        ObjectNode schema = (ObjectNode)
                shell.run("schema", "show", "streets", "--format", "json").json();
        shell.write("first.json", schema.toString());
        schema.withArrayProperty("fields").remove(3);
        shell.write("narrow.json", schema.toString());

        assertThat(shell.run("schema", "put", "narrow.json").failure())
                .contains("3 stored values of \"length\"", "--yes");
        assertThat(shell.run("schema", "put", "narrow.json", "--dry-run")
                        .succeeded()
                        .err())
                .contains("3 stored values");
        assertThat(shell.onTerminal(80)
                        .typing("\n")
                        .run("schema", "put", "narrow.json")
                        .code())
                .isEqualTo(1);
        assertThat(shell.run("export", "--schema", "streets", "--format", "csv").out())
                .contains("1240");
        assertThat(shell.onTerminal(80)
                        .typing("y\n")
                        .run("schema", "put", "narrow.json")
                        .succeeded()
                        .err())
                .contains("\"860\"", "Go ahead? [y/N]");
        assertThat(shell.run("export", "--schema", "streets", "--format", "csv").out())
                .doesNotContain("1240");

        shell.typing(schema.without("etag").toString().replace("City", "Town"))
                .run("schema", "put", "-")
                .succeeded();
        assertThat(shell.run("schema", "put", "first.json", "--yes").failure()).contains("has changed since");
    }

    @Test
    void load_asksBeforeItDiscards() {
        loadStreets();
        shell.write("narrow.csv", "id,city\n1,Reno\n");
        String[] load = {"load", "narrow.csv", "--schema", "streets"};

        assertThat(shell.run(load).failure()).contains("--update", "--yes");
        Outcome declined = shell.onTerminal(80).typing("n\n").run(load);
        assertThat(declined.code()).isEqualTo(1);
        assertThat(declined.err()).contains("1 stored value of \"street_name\"", "Go ahead? [y/N]");
        assertThat(shell.run("export", "--schema", "streets", "--format", "csv").out())
                .doesNotContain("Reno");

        shell.onTerminal(80).typing("y\n").run(load).succeeded();
        assertThat(shell.run("export", "--schema", "streets", "--format", "csv").out())
                .contains("1,,Reno,");
    }

    @Test
    void status_showsOneTenantsTables() {
        loadStreets();

        JsonNode table = shell.run("status", "--format", "json").json().at("/tables/0");

        assertThat(table.get("rows").asInt()).isEqualTo(4);
        assertThat(table.get("values").asInt()).isEqualTo(3);
        assertThat(shell.run("status").lines()).anyMatch(line -> line.matches("default +streets +4 +3 +none +ready"));
        assertThat(shell.with("CHESTNUT_USER", "acme").run("status").succeeded().out())
                .isEmpty();
    }

    @Test
    void demo_printsCommandsThatRepeatItsResults() {
        String demo = shell.run("demo").succeeded().out();

        assertThat(demo).contains("Matched: CHESTNUT ST", "Matched: ST BRENDAN AVE");
        assertThat(demo.lines().filter(line -> line.startsWith("$ chestnut ")))
                .filteredOn(line -> !line.endsWith("<<'END'"))
                .hasSize(3)
                .allSatisfy(line -> assertThat(demo)
                        .contains(line + "\n"
                                + shell.run(Words.after("$ chestnut ", line))
                                        .succeeded()
                                        .out()));
        String[] match = demo.substring(demo.indexOf("$ chestnut match")).split(" <<'END'\n|END\n", -1);
        Outcome matched =
                shell.typing(match[1]).run(Words.after("$ chestnut ", match[0])).succeeded();
        assertThat(match[2])
                .startsWith(matched.out() + matched.err())
                .contains("5 rows: 4 matched, 0 ambiguous, 1 with no match");
        assertThat(shell.run("demo").out()).isEqualTo(demo);
    }
}
