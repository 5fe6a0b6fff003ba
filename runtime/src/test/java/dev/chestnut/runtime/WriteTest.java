package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.RejectedRow;
import dev.chestnut.api.WriteReport;
import dev.chestnut.api.WriteRequest;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Rows given as maps are checked against their schema, and either stored or reported. */
public class WriteTest extends EngineTest {
    @BeforeEach
    void declare() {
        putSchema("parts", """
                {'fields': [{'name': 'id', 'type': 'long', 'primary_key': true}, {'name': 'name', 'required': true},
                            {'name': 'cost', 'type': 'float'}, {'name': 'grade', 'enum': ['A', 'B']}]}""");
    }

    @Test
    void values_keepTheirDigits_whetherGivenAsTextOrNumbers() {
        write(
                "parts",
                List.of(
                        Map.of("id", 9007199254740995L, "name", List.of("a", 1), "cost", new BigDecimal("0.10")),
                        Map.of("id", "2", "name", "Ho\u0308he", "cost", "")));

        assertThat(column("{ parts { id } }")).containsExactly("2", "9007199254740995");
        assertThat(column("{ parts { name } }")).containsExactly("H\u00f6he", "[\"a\",1]");
        assertThat(column("{ parts { cost } }")).containsExactly(null, new BigDecimal("0.10"));
    }

    @Test
    void valuesThatAWriteErasesByLeavingThemOut_areCountedAndNamed() {
        write("parts", List.of(Map.of("id", 1, "name", "pin", "cost", 5, "grade", "A")));
        Map<String, Object> row = new HashMap<>(Map.of("id", 1, "name", "peg"));
        row.put("grade", null);
        WriteRequest request = WriteRequest.of("parts", List.of(row, Map.of("id", 2, "name", "nut")));

        assertThat(chestnut.write(SCOPE, request.asUpdate()).warnings()).isEmpty();
        write("parts", List.of(Map.of("id", 1, "name", "pin", "cost", 5, "grade", "A")));
        assertThat(chestnut.write(SCOPE, request).warnings())
                .singleElement()
                .asString()
                .contains("1 stored value of \"cost\"", "(\"5\")", "`update`")
                .doesNotContain("grade");
    }

    @Test
    void aKeyThatRepeatsInAWrite_isReported() {
        WriteReport report = chestnut.write(
                SCOPE, WriteRequest.of("parts", List.of(Map.of("id", 3, "name", "x"), Map.of("id", "3", "name", "y"))));

        assertThat(report.warnings()).singleElement().asString().contains("\"3\" is in rows 1 and 2", "drops 1 row");
        assertThat(column("{ parts { name } }")).containsExactly("y");
    }

    @Test
    void oneBadRow_storesNothing() {
        assertThatThrownBy(
                        () -> write("parts", List.of(Map.of("id", 1, "name", "hinge"), Map.of("id", 2, "nme", "pin"))))
                .hasMessageContaining("Row 2")
                .hasMessageContaining("\"name\"");

        assertThat(rows("{ parts { id } }")).isEmpty();
    }

    @Test
    void skippedRows_areEachReportedWithTheirCause() {
        List<Map<String, ?>> rows = List.of(
                Map.of("name", "no key"),
                Map.of("id", 2),
                Map.of("id", 3, "name", "pin", "cost", "dear"),
                Map.of("id", 4, "name", "pin", "grade", "C"),
                Map.of("id", 5, "name", "pin", "tint", "teal"));

        WriteReport report = chestnut.write(SCOPE, WriteRequest.of("parts", rows, "urn:test", true, true));

        assertThat(report.stored()).isEqualTo(1);
        assertThat(report.rejected())
                .extracting(RejectedRow::reason)
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("key"),
                        reason -> assertThat(reason).contains("required"),
                        reason -> assertThat(reason).contains("dear"),
                        reason -> assertThat(reason).contains("enum"));
        assertThat(report.warnings()).singleElement().asString().contains("tint");
        assertThat(column("{ parts { _source } }")).containsExactly("urn:test");
    }

    @Test
    void keylessMessages_areTheSameRows_howeverTheyAreGrouped() {
        putSchema("notes", "{'fields': [{'name': 'text'}]}");
        List<Map<String, String>> rows = List.of(Map.of("text", "b"), Map.of("text", "b"), Map.of("text", "a"));

        chestnut.write(SCOPE, new WriteRequest("notes", rows, "", false, true, List.of(2, 1), false, null));
        chestnut.write(SCOPE, new WriteRequest("notes", rows.subList(2, 3), "", false, true, List.of(1), false, null));
        chestnut.write(SCOPE, new WriteRequest("notes", rows.subList(0, 2), "", false, true, List.of(2), false, null));

        assertThat(column("{ notes { text } }")).containsExactly("b", "b", "a");
    }

    @Test
    void afterClosing_everyCallIsRefused() {
        chestnut.close();

        assertThatThrownBy(() -> query("{ parts { id } }")).hasMessageContaining("closed");
        assertThatThrownBy(() -> chestnut.keys().list()).hasMessageContaining("closed");
    }
}
