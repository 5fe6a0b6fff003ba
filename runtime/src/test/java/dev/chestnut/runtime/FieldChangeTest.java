package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.Match;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Fields are added, removed, renamed and retyped at once, and no row is rewritten. */
public class FieldChangeTest extends EngineTest {
    private static final String ID = "{'name': 'id', 'type': 'integer', 'primary_key': true}";

    @BeforeEach
    void storeLots() {
        declare("{'name': 'lot', 'indexed': true}", "{'name': 'bay'}");
        load("lots.csv", "id,lot,bay\n1,77-B,North\n2,12,South\n3,9,North");
    }

    @Test
    void addedField_isNullInOldRows() {
        declare("{'name': 'lot'}", "{'name': 'tint'}");
        write("lots", List.of(Map.of("id", 4, "tint", "teal")));

        assertThat(column("{ lots { tint } }")).containsExactly(null, null, null, "teal");
    }

    @Test
    void removedField_isGone_andItsNameRevivesNothing() {
        declare("{'name': 'bay'}");
        assertThat(query("{ lots { lot } }").errors()).hasSize(1);

        declare("{'name': 'lot', 'indexed': true}", "{'name': 'bay'}");
        catchUp();
        assertThat(column("{ lots { lot } }")).containsExactly(null, null, null);
        assertThat(search("77-B").matches()).isEmpty();
    }

    @Test
    void renamedField_keepsItsValuesAndItsIndex_withNothingPending() {
        declare("{'name': 'batch', 'renamed_from': 'lot', 'indexed': true}", "{'name': 'bay'}");

        assertThat(status("lots").backfill()).isNull();
        assertThat(column("{ lots(where: {batch: {eq: \"12\"}}) { id } }")).containsExactly(2);
        assertThat(search("77-B").matches().getFirst())
                .returns("batch", Match::indexName)
                .returns("77-B", Match::text);
    }

    @Test
    void twoFields_swapNames_once_howeverOftenTheSchemaIsPut() {
        for (int i = 0; i < 2; i++) {
            declare("{'name': 'bay', 'renamed_from': 'lot'}", "{'name': 'lot', 'renamed_from': 'bay'}");
            assertThat(column("{ lots { lot } }")).containsExactly("North", "South", "North");
        }
    }

    @Test
    void rename_fromAMisspeltField_isRefused_andLosesNothing() {
        assertThatThrownBy(() -> declare("{'name': 'batch', 'renamed_from': 'lott'}"))
                .hasMessageContaining("\"lot\"");

        assertThat(column("{ lots { lot } }")).containsExactly("77-B", "12", "9");
    }

    @Test
    void retypedField_readsMisfitsAsNullWithAWarning_andGivesThemBack() {
        declare("{'name': 'lot', 'type': 'integer', 'indexed': true}");
        String sorted = "{ lots(order_by: \"lot\") { lot } }";
        assertThat(column(sorted)).containsExactly(9, 12, null);
        assertThat(query(sorted).extensions().get("warnings").toString()).contains("lot");
        catchUp();
        assertThat(column(sorted)).containsExactly(9, 12, null);
        assertThat(column("{ lots(where: {lot: {gt: 10}}) { id } }")).containsExactly(2);

        declare("{'name': 'lot', 'indexed': true}");
        assertThat(column(sorted)).containsExactly("12", "77-B", "9");
    }

    @Test
    void changedKey_isRefusedWhileRowsExist_andNamesTheWayOut() {
        assertThatThrownBy(() -> putSchema("lots", "{'fields': [{'name': 'lot', 'primary_key': true}]}"))
                .hasMessageContaining("`replace`");

        assertThat(column("{ lots { id } }")).containsExactly(1, 2, 3);
    }

    @Test
    void widenedKey_stillReplacesItsRows() {
        putSchema("lots", "{'fields': [{'name': 'id', 'primary_key': true}, {'name': 'lot'}]}");
        write("lots", List.of(Map.of("id", "2", "lot", "new")));

        assertThat(column("{ lots { lot } }")).containsExactly("77-B", "new", "9");
    }

    @Test
    void undefinedSchema_hidesItsRows_untilItIsPutAgain() {
        chestnut.schemas().undefine(TENANT, "lots");
        assertThat(chestnut.schemas().list(TENANT)).isEmpty();

        declare("{'name': 'lot'}");
        assertThat(column("{ lots { lot } }")).containsExactly("77-B", "12", "9");
    }

    private void declare(String... fields) {
        putSchema("lots", "{'fields': [" + ID + ", " + String.join(", ", fields) + "]}");
    }
}
