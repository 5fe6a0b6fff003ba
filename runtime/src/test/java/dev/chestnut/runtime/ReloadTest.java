package dev.chestnut.runtime;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A file is the same file whatever has happened to its schema since it was loaded. */
class ReloadTest extends EngineTest {
    private static final String VISITS = "name,floor\nAda,1\nBo,G\nAda,1";
    private static final String NAME_ONLY = "{'fields': [{'name': 'name'}]}";
    private static final String BOTH = "{'fields': [{'name': 'name'}, {'name': 'floor'}]}";

    @Test
    void afterARename_addsNoRow() {
        load("visits.csv", VISITS);
        putSchema("visits", BOTH.replace("'floor'", "'level', 'label': 'floor', 'renamed_from': 'floor'"));

        load("visits.csv", VISITS);

        assertThat(column("{ visits { level } }")).containsExactly("1", "G", "1");
    }

    @Test
    void afterAFieldIsAddedForAColumnThatWasLeftOut_fillsItIn() {
        putSchema("visits", NAME_ONLY);
        load("visits.csv", VISITS);
        putSchema("visits", BOTH);

        load("visits.csv", VISITS);

        assertThat(column("{ visits { floor } }")).containsExactly("1", "G", "1");
    }

    @Test
    void afterSkippedRowsAreMadeToFit_addsOnlyThose() {
        putSchema("visits", BOTH.replace("'floor'", "'floor', 'type': 'integer'"));
        load("visits.csv", VISITS, LoadOptions.builder().skipBadRows(true));
        putSchema("visits", BOTH);

        load("visits.csv", VISITS);

        assertThat(column("{ visits { name } }")).containsExactly("Ada", "Bo", "Ada");
    }

    @Test
    void afterARowHasCeasedToFit_copiesNoOther() {
        putSchema("visits", BOTH);
        load("visits.csv", VISITS);
        putSchema("visits", BOTH.replace("'floor'", "'floor', 'enum': ['1']"));

        load("visits.csv", VISITS, LoadOptions.builder().skipBadRows(true));

        assertThat(column("{ visits { name } }")).containsExactly("Ada", "Bo", "Ada");
    }

    @Test
    void fileThatDiffersOnlyInAColumnThatIsLeftOut_isAnotherFile() {
        putSchema("visits", NAME_ONLY);

        load("visits.csv", "name,day\nAda,Monday");
        load("visits.csv", "name,day\nAda,Tuesday");

        assertThat(column("{ visits { name } }")).containsExactly("Ada", "Ada");
    }

    @Test
    void afterTheFieldsOfItsKeyAreReordered_replacesItsRows() {
        String name = "{'name': 'name', 'primary_key': true}";
        String floor = "{'name': 'floor', 'primary_key': true}";
        putSchema("visits", "{'fields': [" + name + "," + floor + "]}");
        load("visits.csv", VISITS);
        putSchema("visits", "{'fields': [" + floor + "," + name + "]}");

        load("visits.csv", VISITS);

        assertThat(column("{ visits { name } }")).containsExactly("Ada", "Bo");
    }

    @Test
    void replacingThousandsOfValues_embedsOnlyTheNewOnes_andKeepsNoOldOne() {
        restartWith(TestModels.LETTERS);
        LoadOptions.Builder options = LoadOptions.builder()
                .key(List.of("id"))
                .indexes(List.of(new IndexDefinition(List.of("name"), true)))
                .replace(true);
        load("panels.csv", panels(id -> "Oak"), options);

        LoadReport report = load("panels.csv", panels(id -> id % 2 == 0 ? "Oak" : "Ash"), options);

        assertThat(report.vectorsAdded()).isEqualTo(2500);
        assertThat(models.embedded).hasSize(7500);
        assertThat(status("panels").values()).isEqualTo(5000);
        Table table = new Tenants(ports.catalog()).view(TENANT).table(SCOPE.collection(), "panels");
        assertThat(ports.vectors().count(table.vectors())).isEqualTo(5000);
    }

    private static String panels(IntFunction<String> wood) {
        return IntStream.range(0, 5000)
                .mapToObj(id -> id + "," + wood.apply(id) + " Panel " + id)
                .collect(joining("\n", "id,name\n", ""));
    }
}
