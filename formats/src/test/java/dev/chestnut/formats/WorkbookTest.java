package dev.chestnut.formats;

import static dev.chestnut.formats.Loaded.gzip;
import static dev.chestnut.formats.Loaded.refusal;
import static dev.chestnut.formats.Loaded.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.ReadOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookTest {

    @ParameterizedTest
    @CsvSource({"45352, false", "43890, true"})
    void idsGainNoPointAndDatesAreDatesInEitherSystem(int day, boolean countsFrom1904) throws IOException {
        String due = "<c s='1'><v>" + day + "</v></c>";
        String rows = "<row>" + Workbooks.text("ref") + Workbooks.text("due") + "</row><row>" + Workbooks.text("8-A")
                + due + "</row><row><c><v>731.0</v></c>" + due + "</row>";
        Loaded loaded = Loaded.of("t.xlsx", Workbooks.ofXml(rows, countsFrom1904));
        assertThat(loaded.types()).containsExactly("string", "date");
        assertThat(loaded.rows()).containsExactly(row("8-A", "2024-03-01"), row("731", "2024-03-01"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.1000000000000001 | General | 1.1
            1.234 | #,##0.00 | 1.234
            0.25 | 0% | 0.25
            5 | 0 \\d\\a\\y\\s | 5
            5 | [Red]0.00 | 5
            417 | 00000 | 00417
            4171234 | 00000\\-0000 | 00417-1234
            45352 | d-mmm-yy | 2024-03-01
            45352.4791666666 | yyyy-mm-dd hh:mm | 2024-03-01T11:30:00
            45352.5 | yyyy-mm-dd | 2024-03-01T12:00:00
            59 | yyyy-mm-dd | 1900-02-28
            60 | yyyy-mm-dd | 1900-02-29
            0.75 | h:mm AM/PM | 18:00:00
            1.5 | [h]:mm | 36:00:00
            417 | [<=99999]00000;00000-0000 | 00417
            4171234 | [<=99999]00000;00000-0000 | 00417-1234
            4155550142 | [<=9999999]###-####;(###) ###-#### | (415) 555-0142
            5550142 | [<=9999999]###-####;(###) ###-#### | 555-0142
            417 | [Blue][$-409]00000 | 00417
            42 | \\I\\N\\V-0000 | INV-0042
            123456 | \\I\\N\\V-0000 | INV-123456
            1234567890 | 000\\.000\\.000\\-00 | 012.345.678-90
            1234567 | #\\ ###\\ ##0 | 1234567
            5 | [$€-407]00 | 5
            5 | 000.00 | 5
            1200.5 | #,##0.00 DM | 1200.5
            1200 | 00E+00 | 1200
            1200 | G/標準 | 1200
            12 | [>30000]yyyy-mm-dd;0 | 12
            45352 | [>30000]yyyy-mm-dd;0 | 2024-03-01
            45352 | [$-41E]ว/ด/ปปปป | 2024-03-01
            45352 | [$-107041E]bbbb | 2024-03-01
            45352 | [$-411]ggge\\年 | 2024-03-01
            0.75 | ช:นน | 18:00:00
            0.75 | mm:ss.00 | 18:00:00
            """)
    void aNumberMeansWhatItsFormatSays(BigDecimal number, String format, String value) throws IOException {
        byte[] bytes = Workbooks.of(workbook -> {
            Worksheet sheet = workbook.newWorksheet("S");
            sheet.value(0, 0, "v");
            sheet.value(1, 0, number);
            sheet.style(1, 0).format(format).set();
        });
        assertThat(Loaded.of("t.xlsx", bytes).column(0)).containsExactly(value);
    }

    @ParameterizedTest
    @CsvSource({"81, 45352, 2024-03-01", "77, 45352.5, 2024-03-01T12:00:00", "75, 0.5, 12:00:00", "59, 7, 7"})
    void thaiFormatsAreKnownByTheirIds(int id, String number, String value) throws IOException {
        assertThat(styled(number, "<cellXfs><xf numFmtId='" + id + "'/></cellXfs>"))
                .containsExactly(value);
    }

    @ParameterizedTest
    @CsvSource({"164", "4"})
    void aConditionalFormatDoesNotOverwriteTheCellsOwn(int id) throws IOException {
        String styles = "<numFmts><numFmt numFmtId='164' formatCode='0.00'/></numFmts><cellXfs><xf numFmtId='" + id
                + "'/></cellXfs><dxfs><dxf><numFmt numFmtId='" + id + "' formatCode='dd/mm/yyyy'/></dxf></dxfs>";
        assertThat(styled("1200.5", styles)).containsExactly("1200.5");
    }

    private static List<String> styled(String number, String styles) throws IOException {
        String rows = "<row>" + Workbooks.text("v") + "</row><row><c s='0'><v>" + number + "</v></c></row>";
        return Loaded.of("t.xlsx", Workbooks.ofXml(rows, false, styles)).column(0);
    }

    @Test
    void readsStrictOpenXmlAndDatesAsIsoText() throws IOException {
        String rows = "<row>" + Workbooks.text("day") + Workbooks.text("at") + Workbooks.text("time") + "</row><row>"
                + "<c s='1' t='d'><v>2031-06-23</v></c><c t='d'><v>2031-06-23T12:29:59.99999999999840</v></c>"
                + "<c t='d'><v>08:15:00.000</v></c></row>";

        Loaded loaded = Loaded.of("t.xlsx", Workbooks.ofXml(rows, false));

        assertThat(loaded.types()).containsExactly("date", "timestamp", "time");
        assertThat(loaded.rows()).containsExactly(List.of("2031-06-23", "2031-06-23T12:30:00", "08:15:00"));
        assertThat(Loaded.of("t.xlsx", Workbooks.strict(rows.replace(" s='1'", "")))
                        .rows())
                .isEqualTo(loaded.rows());
        assertThat(Loaded.of(
                                "t.xlsx",
                                Workbooks.strict("<row>" + Workbooks.text("n") + "</row><row><c><v>1</v></c></row>"))
                        .column(0))
                .containsExactly("1");
    }

    @Test
    void aMergedLabelIsInEachOfItsRows_andAMergedAmountInOne() throws IOException {
        Loaded loaded = Loaded.of("t.xlsx", Workbooks.merged("""
                Order,Region,Freight,Item,Note
                1001,North,12,hinge,fragile
                ,,,pin,
                1002,South,7,bolt,""", "A2:A3", "B2:B3", "C2:C3", "E2:E3"));
        assertThat(loaded.rows())
                .containsExactly(
                        row("1001", "North", "12", "hinge", "fragile"),
                        row("1001", "North", null, "pin", "fragile"),
                        row("1002", "South", "7", "bolt", null));
        assertThat(loaded.warnings()).contains("12 is merged over lines 2 to 3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id,Sales,/,2023,2024 | A1:A2 B1:C1 | id sales_2023 sales_2024
            id,Sales,/,2023,2024 | B1:C1 | id sales_2023 sales_2024
            ,Sales,/id,2023,2024 | B1:C1 | id sales_2023 sales_2024
            Report,,/id,Sales,/,2023,2024 | A1:C1 A2:A3 B2:C2 | id sales_2023 sales_2024
            id,Sales,/,Net,/,Q1,Q2 | A1:A3 B1:C1 B2:C2 | id sales_net_q1 sales_net_q2
            Report,,/id,low,high | A1:C1 | id low high
            Report,,/,,/id,low,high | A1:C2 | id low high
            id,low,high/,, | A1:A2 B1:B2 C1:C2 | id low high
            id,Range, | B1:C1 | id range column_3
            """)
    void aMergedHeadingJoinsThoseBelowIt(String header, String ranges, String names) throws IOException {
        String table = header.replace('/', '\n') + "\n1,20,22\n2,30,33";
        Loaded loaded = Loaded.of("t.xlsx", Workbooks.merged(table, ranges.split(" ")));
        assertThat(String.join(" ", loaded.names())).isEqualTo(names);
        assertThat(loaded.rows()).containsExactly(row("1", "20", "22"), row("2", "30", "33"));
    }

    @Test
    void formulasGiveTheirSavedResults() throws IOException {
        String rows = "<row>" + Workbooks.text("v")
                + "</row><row><c><f>1+1</f><v>2</v></c></row><row><c t='e'><f>1/0</f><v>#DIV/0!</v></c></row><row><c t='b'><v>1</v></c></row><row><c><f>2+2</f></c></row>";
        Loaded loaded = Loaded.of("t.xlsx", Workbooks.ofXml(rows, false));
        assertThat(loaded.column(0)).containsExactly("2", "#DIV/0!", "true");
        assertThat(loaded.warnings()).contains("A5 has no saved result");
    }

    @Test
    void readsTheFirstSheetWithCellsUnlessAnotherIsNamed() throws IOException {
        byte[] bytes = Workbooks.of(workbook -> {
            workbook.newWorksheet("Empty").setZoom(100);
            for (String name : List.of("May", "June")) {
                Worksheet sheet = workbook.newWorksheet(name);
                sheet.value(2, 1, "month");
                sheet.value(3, 1, name);
            }
        });
        Loaded first = Loaded.of("t.xlsx.gz", gzip(bytes));
        assertThat(first.rows()).containsExactly(row("May"));
        assertThat(first.warnings()).contains("`sheet`", "June");
        assertThat(Loaded.of("t.xlsx", bytes, ReadOptions.builder().sheet("june"))
                        .rows())
                .containsExactly(row("June"));
        assertThat(Loaded.of("t.xlsx", bytes, ReadOptions.builder().sheet("3")).rows())
                .containsExactly(row("June"));
        assertThatThrownBy(
                        () -> Loaded.of("t.xlsx", bytes, ReadOptions.builder().sheet("Jume")))
                .hasMessageContaining("Did you mean \"June\"?");
    }

    @Test
    void refusesADamagedWorkbook() throws IOException {
        assertThat(refusal("t.xlsx", Arrays.copyOf(Workbooks.ofXml("", false), 300)))
                .hasMessageContaining("no readable .xlsx");
        assertThat(refusal("t.xlsx", Workbooks.ofXml("<row><c>", false))).hasMessageContaining("no readable .xlsx");
    }
}
