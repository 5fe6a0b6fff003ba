package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
                .hasSize(3)
                .allSatisfy(line -> assertThat(demo)
                        .contains(line + "\n"
                                + shell.run(Words.after("$ chestnut ", line))
                                        .succeeded()
                                        .out()));
        assertThat(shell.run("demo").out()).isEqualTo(demo);
    }
}
