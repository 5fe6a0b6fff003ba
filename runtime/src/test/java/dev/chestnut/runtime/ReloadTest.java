package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.LoadOptions;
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
}
