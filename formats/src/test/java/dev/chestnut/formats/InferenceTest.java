package dev.chestnut.formats;

import static dev.chestnut.formats.Loaded.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.ReadOptions.DateOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InferenceTest {

    /** A file of one column, whose cells are given with bars between them. */
    private static String column(String cells) {
        return Arrays.stream(cells.split("\\|")).map(cell -> '"' + cell + '"').collect(joining("\n", "v\n", "\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            0|-7|2147483647; integer; 0|-7|2147483647
            1|2147483648|123456789012345678901234; long; 1|2147483648|123456789012345678901234
            1|0.10|-2.5e-3|.5; float; 1|0.10|-0.0025|0.5
            1.234,50|0,75; float; 1234.50|0.75
            1,234.50|1,234; float; 1234.50|1234
            1,234,567|1,234; integer; 1234567|1234
            12,34,567|12; integer; 1234567|12
            1 234,5|2; float; 1234.5|2
            1'234.5|−2; float; 1234.5|-2
            TRUE|false; boolean; true|false
            2031-06-05|2031/6/7|8 Jun 2031|June 9th, 2031; date; 2031-06-05|2031-06-07|2031-06-08|2031-06-09
            05.06.2031|23.06.2031; date; 2031-06-05|2031-06-23
            6/5/2031|6/23/2031; date; 2031-06-05|2031-06-23
            2031-06-05|2031-06-05 09:30:00+02; timestamp; 2031-06-05T00:00:00|2031-06-05T09:30:00+02:00
            6/23/2031 12:05 AM|6/5/2031 1:05 PM; timestamp; 2031-06-23T00:05:00|2031-06-05T13:05:00
            09:30|9:05 pm|23:59:59.5; time; 09:30:00|21:05:00|23:59:59.5
            123E4567-e89b-12d3-a456-426614174000; uuid; 123e4567-e89b-12d3-a456-426614174000
            """)
    void readsAColumnThatSettlesItsType(String cells, String type, String values) {
        Loaded loaded = Loaded.of("t.csv", column(cells));
        assertThat(loaded.types()).containsExactly(type);
        assertThat(loaded.column(0)).containsExactly(values.split("\\|"));
        assertThat(loaded.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "00417|417",
                "NA|NO|null",
                "MAR1|SEPT2",
                "3:16|4:20",
                "+15550100|+15550101",
                "12E4|1E3",
                "10.100.100.100|192.168.100.200",
                "1-2-3|4-5-6",
                "2024.1.2|2024.1.3",
                "4410-02-11|4416-03-12",
                "2031-02-30",
                "Y|N",
                "5%|7%",
                "1.|2.",
                "555 010|555 011"
            })
    void leavesCodesAsTheyAre(String cells) {
        Loaded loaded = Loaded.of("t.csv", column(cells));
        assertThat(loaded.types()).containsExactly("string");
        assertThat(loaded.column(0)).containsExactly(cells.split("\\|"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '^', textBlock = """
            1,234; "1,234" on line 2; `decimal: ,`
            05/06/2031; "05/06/2031" on line 2; `date_order: dmy`
            23-Jun-31; "23-Jun-31" on line 2; `date_order: dmy`
            13/01/2031|14/01/2031|01/15/2031; "01/15/2031" on line 4; `types: v=date` `skip_bad_rows`
            1|2|n/a; "n/a" on line 4; `nulls: n/a`
            1.5|#DIV/0!|2; "#DIV/0!" on line 3; `nulls: #DIV/0!`
            1.50|$2.50|€3; "$2.50" on line 3; `types: v=float`
            """)
    void keepsTextAndNamesTheCellAndTheOption(String cells, String cell, String option) {
        Loaded loaded = Loaded.of("t.csv", column(cells));
        assertThat(loaded.column(0)).containsExactly(cells.split("\\|"));
        assertThat(loaded.warnings()).contains(cell, option);
    }

    @Test
    void optionsSettleWhatTheColumnCannot() {
        assertThat(Loaded.of("t.csv", column("1,234"), ReadOptions.builder().decimal(','))
                        .column(0))
                .containsExactly("1.234");
        assertThat(Loaded.of("t.csv", column("1,234"), ReadOptions.builder().decimal('.'))
                        .column(0))
                .containsExactly("1234");
        assertThat(Loaded.of(
                                "t.csv",
                                column("05/06/31|5-Jun-69"),
                                ReadOptions.builder().dateOrder(DateOrder.MDY))
                        .column(0))
                .containsExactly("2031-05-06", "1969-06-05");
        assertThat(Loaded.of("t.csv", column("1|n/a"), ReadOptions.builder().nulls(List.of("n/a")))
                        .column(0))
                .containsExactly("1", null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            $1,234.50|(2.00)|3.00-|$-4.00|5.5 €; FLOAT; 1234.50|-2.00|-3.00|-4.00|5.5
            007|12.0; INTEGER; 7|12
            yes|N|1; BOOLEAN; true|false|true
            20310605|2031-06-06 00:00; DATE; 2031-06-05|2031-06-06
            """)
    void aGivenTypeTakesMoreSpellingsAndReportsThem(String cells, FieldType type, String values) {
        Loaded loaded = Loaded.of("t.csv", column(cells), LoadOptions.builder().types(Map.of("v", type)));
        assertThat(loaded.column(0)).containsExactly(values.split("\\|"));
        assertThat(loaded.report().changes()).singleElement().asString().contains("is read as");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"1.5;INTEGER", "2147483648;INTEGER", "2031-06-05 09:30;DATE", "1,234;FLOAT", "05/06/2031;DATE"})
    void aGivenTypeNeverRoundsOrGuesses(String cell, FieldType type) {
        assertThatThrownBy(() ->
                        Loaded.of("t.csv", column(cell), LoadOptions.builder().types(Map.of("v", type))))
                .hasMessageContainingAll(cell, "line 2");
    }

    @Test
    void otherColumnsSettleTheNotation() {
        assertThat(Loaded.of("t.csv", "a;b;c;d\n1,234;0,5;05/06/2031;23/06/2031\n")
                        .rows())
                .containsExactly(row("1.234", "0.5", "2031-06-05", "2031-06-23"));
    }

    @Test
    void doesNotGuessAtAPointThatMayGroupInAFileWithSemicolons() {
        Loaded loaded = Loaded.of("t.csv", "a;b\nx;1.234\n");
        assertThat(loaded.types()).containsExactly("string", "string");
        assertThat(loaded.warnings()).contains("\"1.234\" on line 2 is ambiguous", "`decimal: ,`");
        assertThat(Loaded.of("t.csv", "a;b\n0.5;1.234\n").types()).containsExactly("float", "float");
    }

    @Test
    void indexesOnlyWhatPeopleWouldType() {
        String text =
                "name,sku,uuid,hash,url,notes,qty,zip,day\nElm Depot,KX-4410,123e4567-e89b-12d3-a456-426614174000,"
                        + "9f86d081884c7d659a2feaa0c55ad015,https://example.com/a," + "many words ".repeat(20)
                        + ",4,00417,05-Jun-31\n";
        assertThat(Loaded.of("t.csv", text).fuzzyIndexes()).containsExactly("name", "sku", "zip");
    }

    @Test
    void anExactIndexStaysExactAndAFuzzyOneEndsTheDefaults() {
        String text = "name,city\nElm Depot,Oslo\n";
        assertThat(Loaded.of("t.csv", text, indexOnCity(false)).fuzzyIndexes()).containsExactly("name");
        assertThat(Loaded.of("t.csv", text, indexOnCity(true)).fuzzyIndexes()).containsExactly("city");
    }

    private static LoadOptions.Builder indexOnCity(boolean fuzzy) {
        return LoadOptions.builder().indexes(List.of(new IndexDefinition(List.of("City"), fuzzy)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"depot,bay", "bay,depot", "Bay,depot,bay"})
    void pointsOutAKeyThatRepeatsHoweverItsFieldsAreNamed(String key) {
        Loaded loaded = Loaded.of(
                "t.csv",
                "depot,bay,qty\nElm,1,5\nElm,2,6\nElm,1,7\n",
                LoadOptions.builder().key(List.of(key.split(",", -1))));
        assertThat(loaded.warnings())
                .contains("the key depot,bay repeats: \"Elm,1\" is on lines 2 and 4", "drops 1 row");
    }

    @Test
    void namesFieldsAfterHeadings() {
        assertThat(Loaded.of("t.csv", "FullStreetName,HTTPStatus,IDs,Owner's id,Цена,not,%\n1,2,3,4,5,6,7\n")
                        .names())
                .containsExactly("full_street_name", "http_status", "ids", "owners_id", "tsena", "not_", "column_7");
    }
}
