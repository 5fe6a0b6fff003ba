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
        assertThat(first.warnings()).contains("--sheet", "June");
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
