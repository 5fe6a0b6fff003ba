package dev.chestnut.spreadsheets;

import static dev.chestnut.formats.Loaded.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.formats.Loaded;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.util.CellRangeAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One table in each format: under a title, with a merged label, and after a sheet that is hidden or small. */
final class SpreadsheetsTest {
    private static final String CSV = """
            Region,Shop,Zip,Opened,Sales,Open
            North,Café & Co,00417,2031-06-23,1200.55,true
            North,Elm  Depot,10001,2031-06-24,-3,false
            """;

    private static final String ODS = """
            <office:document xmlns:office="o" xmlns:t="t" xmlns:x="x" xmlns:s="s">
            <s:style s:name="hide"><s:table-properties t:display="false"/></s:style>
            <t:table t:name="Old" t:style-name="hide"><t:table-row><t:table-cell><x:p>old</x:p></t:table-cell></t:table-row></t:table>
            <t:table t:name="Shops">
            <t:table-row><t:table-cell><x:p>Our shops</x:p></t:table-cell></t:table-row>
            <t:table-row t:number-rows-repeated="2"><t:table-cell t:number-columns-repeated="16384"/></t:table-row>
            <t:table-row>%s</t:table-row>
            <t:table-row><t:table-cell t:number-rows-spanned="2"><x:p>North</x:p></t:table-cell>
            <t:table-cell><office:annotation><x:p>note</x:p></office:annotation><x:p>Café <x:span>&amp;</x:span> Co</x:p></t:table-cell>
            <t:table-cell office:value="417"><x:p>00417</x:p></t:table-cell>
            <t:table-cell office:date-value="2031-06-23"><x:p>23/06/31</x:p></t:table-cell>
            <t:table-cell office:value="1200.55"><x:p>1.201 €</x:p></t:table-cell>
            <t:table-cell office:boolean-value="true"><x:p>WAHR</x:p></t:table-cell></t:table-row>
            <t:table-row><t:covered-table-cell/><t:table-cell><x:p>Elm <x:s/>Depot</x:p></t:table-cell>
            <t:table-cell office:value="10001"/><t:table-cell office:date-value="2031-06-24"/><t:table-cell office:value="-3"/>
            <t:table-cell office:boolean-value="false"/></t:table-row>
            <t:table-row t:number-rows-repeated="1048570"><t:table-cell/></t:table-row>
            </t:table></office:document>""".formatted(headings("<t:table-cell><x:p>", "</x:p></t:table-cell>"));

    private static final String EXCEL_XML =
            """
            <?xml version="1.0"?><?mso-application progid="Excel.Sheet"?>
            <Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
            <Styles><Style ss:ID="zip"><NumberFormat ss:Format="00000"/></Style>
            <Style ss:ID="sum"><NumberFormat ss:Format="Currency"/></Style></Styles>
            <Worksheet ss:Name="Old"><Table><Row><Cell><Data ss:Type="String">old</Data></Cell></Row></Table>
            <WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions></Worksheet>
            <Worksheet ss:Name="Shops"><Table><Column ss:Index="3" ss:StyleID="zip"/>
            <Row><Cell ss:MergeAcross="5"><Data ss:Type="String">Our shops</Data></Cell></Row><Row ss:Index="3">%s</Row>
            <Row><Cell ss:MergeDown="1"><Data ss:Type="String">North</Data></Cell>
            <Cell><Data ss:Type="String">Café <B>&amp;</B> Co</Data><Comment><Data>note</Data></Comment></Cell>
            <Cell><Data ss:Type="Number">417</Data></Cell><Cell><Data ss:Type="DateTime">2031-06-23T00:00:00.000</Data></Cell>
            <Cell ss:StyleID="sum"><Data ss:Type="Number">1200.55</Data></Cell><Cell><Data ss:Type="Boolean">1</Data></Cell></Row>
            <Row><Cell ss:Index="2"><Data ss:Type="String">Elm  Depot</Data></Cell><Cell><Data ss:Type="Number">10001</Data></Cell>
            <Cell><Data ss:Type="DateTime">2031-06-24T00:00:00.000</Data></Cell><Cell><Data ss:Type="Number">-3</Data></Cell>
            <Cell><Data ss:Type="Boolean">0</Data></Cell></Row>
            </Table></Worksheet></Workbook>""".formatted(headings("<Cell><Data ss:Type=\"String\">", "</Data></Cell>"));

    private static final String TABLES = """
            <table><tr><td>Account<td>12<tr><td>Owner<td>Marta</table>
            <table id="Shops"><tr><td colspan=6>Our shops<tr>%s
            <tr><td rowspan=2>North<td>Café <b>&amp;</b>
              Co<td>00417<td x:num="48022">23.06.2031<td x:num="1200.55">1,201<td>true
            <tr><td><pre>Elm  Depot</pre><td>10001<td>24.06.2031<td>-3<td>false</table>""".formatted(headings("<th>", ""));

    private static String headings(String before, String after) {
        return Stream.of("Region", "Shop", "Zip", "Opened", "Sales", "Open")
                .map(name -> before + name + after)
                .collect(Collectors.joining());
    }

    static Stream<Arguments> files() throws IOException {
        String page =
                "<html><head><meta charset=iso-8859-1></head><body><table><tr><td>" + TABLES + "</table></body></html>";
        String mime = "MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=b\r\n\r\n--b\r\n"
                + "Content-Type: text/css\r\n\r\ntd {}\r\n--b\r\n"
                + "Content-Type: text/html; charset=utf-8\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
                + TABLES.replace("=", "=3D").replace("é", "=C3=\r\n=A9") + "\r\n--b--\r\n";
        return Stream.of(
                Arguments.of("binary.xls", xls()),
                Arguments.of("binary.xls.gz", Loaded.gzip(xls())),
                Arguments.of("binary.zip", Loaded.zip("t.xls", xls())),
                Arguments.of("t.ods", ods(ODS)),
                Arguments.of("t.fods", ODS.getBytes(UTF_8)),
                Arguments.of("xml.xls", EXCEL_XML.getBytes(UTF_8)),
                Arguments.of("page.xls", page.getBytes(ISO_8859_1)),
                Arguments.of("tables.xls", TABLES.getBytes(UTF_8)),
                Arguments.of("mime.xls", mime.getBytes(UTF_8)));
    }

    private static byte[] ods(String xml) throws IOException {
        return Loaded.zip("content.xml", xml, "META-INF/manifest.xml", "<manifest/>");
    }

    private static byte[] xls() throws IOException {
        try (HSSFWorkbook workbook = new HSSFWorkbook()) {
            workbook.createSheet("Old").createRow(0).createCell(0).setCellValue("old");
            Sheet sheet = workbook.createSheet("Shops");
            workbook.setSheetHidden(0, true);
            add(sheet, 0, "Our shops");
            add(sheet, 2, "Region", "Shop", "Zip", "Opened", "Sales", "Open");
            add(sheet, 3, "North", "Café & Co", 417, 48022, 1200.55, true);
            add(sheet, 4, "", "Elm  Depot", 10001, 48023, -3, false);
            sheet.getRow(4).getCell(4).setCellFormula("1-4");
            sheet.addMergedRegion(CellRangeAddress.valueOf("A4:A5"));
            Map.of(2, "00000", 3, "d/m/yy", 4, "#,##0").forEach((column, code) -> {
                CellStyle style = workbook.createCellStyle();
                style.setDataFormat(workbook.createDataFormat().getFormat(code));
                Stream.of(3, 4)
                        .forEach(line -> sheet.getRow(line).getCell(column).setCellStyle(style));
            });
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            workbook.write(bytes);
            return bytes.toByteArray();
        }
    }

    private static void add(Sheet sheet, int line, Object... values) {
        Row row = sheet.createRow(line);
        for (int column = 0; column < values.length; column++) {
            Cell cell = row.createCell(column);
            switch (values[column]) {
                case Number number -> cell.setCellValue(number.doubleValue());
                case Boolean flag -> cell.setCellValue(flag);
                default -> cell.setCellValue(values[column].toString());
            }
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("files")
    void eachFormat_givesTheTableOfTheCleanCsv(String name, byte[] bytes) {
        Loaded clean = Loaded.of(name, CSV, ReadOptions.builder().format(FileFormat.CSV));

        for (Loaded loaded : List.of(
                Loaded.of(name, bytes),
                Loaded.of(name, bytes, ReadOptions.builder().sheet("shops")))) {
            assertThat(loaded.rows()).isEqualTo(clean.rows());
            assertThat(loaded.report().schema()).isEqualTo(clean.report().schema());
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("files")
    void aFileThatIsCutShort_isRefusedInOneLine(String name, byte[] bytes) {
        ChestnutException refusal = Loaded.refusal(name, Arrays.copyOf(bytes, bytes.length * 2 / 3));

        assertThat(refusal.code()).isEqualTo(ErrorCode.INVALID_DATA);
        assertThat(refusal.getMessage()).startsWith(name).doesNotContain("\n", "Exception", "chestnut-input");
    }

    @Test
    void aWorkbookWithAPassword_isSaidToHaveOne() throws IOException {
        assertThat(Loaded.refusal(
                        "t.ods",
                        Loaded.zip(
                                "content.xml", new byte[] {-1}, "META-INF/manifest.xml", "<m><encryption-data/></m>")))
                .hasMessageContaining("password");
    }

    @Test
    void aPagesOtherTables_areNamed_andCanBeChosen() {
        assertThat(Loaded.of("t.html", TABLES).warnings()).contains("\"Table 1\"");
        assertThat(Loaded.of("t.html", TABLES, ReadOptions.builder().sheet("1").noHeader(true))
                        .rows())
                .containsExactly(row("Account", "12"), row("Owner", "Marta"));
    }

    @Test
    void aLongTable_losesNoRow() {
        String rows = IntStream.range(0, 5000)
                .mapToObj(i -> "\n<tr><td>" + i + "</td><td>x</td></tr>")
                .collect(Collectors.joining());

        assertThat(Loaded.of("t.html", "<table><tr><th>n<th>v" + rows + "</table>")
                        .column(0))
                .isEqualTo(IntStream.range(0, 5000).mapToObj(String::valueOf).toList());
    }

    @Test
    void aPageWithNoTable_orInAnUnnamedEncoding_isRefused() {
        assertThat(Loaded.refusal("t.csv", "<!DOCTYPE html><html><p>Sign in"))
                .hasMessageContaining("web page with no table");
        assertThat(Loaded.refusal("t.xls", TABLES.getBytes(ISO_8859_1))).hasMessageContaining("`encoding`");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t:number-rows-repeated='999999999'><t:table-cell t:number-columns-repeated='99'",
                "><t:table-cell t:number-columns-repeated='999999999'"
            })
    void repeatsBeyondTheLimits_areRefused(String repeats) throws IOException {
        String xml = "<d xmlns:t='t'><t:table><t:table-row " + repeats + "><p>" + "x".repeat(999)
                + "</p></t:table-cell></t:table-row></t:table></d>";

        assertThat(Loaded.refusal("t.ods", ods(xml)).code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
    }

    static Stream<Arguments> smallFilesThatSayTooMuch() throws IOException {
        String spaced = "<p>x<s c='3000000'/>x</p>";
        String label = "x".repeat(100_000);
        return Stream.of(
                Arguments.of(
                        "rows.ods",
                        sheet("<table-row number-rows-repeated='9000000'><c><p>x</p></c></table-row>"),
                        "500 times"),
                Arguments.of(
                        "spaces.ods",
                        sheet("<table-row><c><p><s c='4000000'/></p></c></table-row>".repeat(20)),
                        "500 times"),
                Arguments.of("sheets.ods", ods("<d>" + "<table/>".repeat(400_000) + "</d>"), "too many sheets"),
                Arguments.of(
                        "labels.ods",
                        sheet("<table-row><c number-rows-spanned='9'>" + spaced
                                + "</c></table-row><table-row><c/><c number-columns-repeated='5'>" + spaced
                                + "</c></table-row>"),
                        "row 3 is larger"),
                Arguments.of(
                        "down.html",
                        ("<table><tr><th>a<th>b<tr><td rowspan=9999>" + label + "<td>1" + "<tr><td>1".repeat(2000)
                                        + "</table>")
                                .getBytes(UTF_8),
                        "500 times"),
                Arguments.of(
                        "across.html",
                        ("<table><tr><th>k<th colspan=4000>" + "x".repeat(9000) + "<tr><th>" + "<th>h".repeat(4000)
                                        + "<tr>" + "<td>1".repeat(4001) + "</table>")
                                .getBytes(UTF_8),
                        "row 1 is larger"),
                Arguments.of(
                        "down.xls",
                        EXCEL_XML
                                .replace("MergeDown=\"1\"", "MergeDown=\"9999\"")
                                .replace("North", label)
                                .replace(
                                        "</Table></Worksheet></Workbook>",
                                        "<Row/>".repeat(2000) + "</Table></Worksheet></Workbook>")
                                .getBytes(UTF_8),
                        "500 times"));
    }

    private static byte[] sheet(String rows) throws IOException {
        return ods("<table><table-row><c><p>a</p></c><c><p>b</p></c></table-row>" + rows + "</table>");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("smallFilesThatSayTooMuch")
    void aSmallFileThatSpellsOutTooMuch_isRefused(String name, byte[] bytes, String reason) {
        ChestnutException refusal = Loaded.refusal(name, bytes);

        assertThat(refusal.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
        assertThat(refusal).hasMessageContaining(reason);
    }

    @Test
    void rowsThatRepeatWithinTheLimit_areAllRead() throws IOException {
        byte[] file =
                sheet("<table-row number-rows-repeated='5000'><c number-columns-repeated='2'><p>x</p></c></table-row>");

        assertThat(Loaded.of("t.ods", file).rows()).hasSize(5000).containsOnly(row("x", "x"));
    }

    @Test
    void cellsOfAPage_goAroundThoseThatReachDownFromAbove() {
        String page = "<table><tr><th>a<th>b<th>c<tr><td>p<td>q<td rowspan=3>r<tr><td rowspan=2>s<td>t<tr><td>u"
                + "<tr><td>v<td>w<td>x</table>";
        String wide = "<table><tr><td rowspan=2 colspan=4096>a</table>".repeat(9000);

        assertThat(Loaded.of("t.html", wide + page).rows())
                .containsExactly(row("p", "q", "r"), row("s", "t", "r"), row("s", "u", "r"), row("v", "w", "x"));
    }

    @Test
    void anEndlessNumberFormat_isRefused() throws IOException {
        String xml = """
                <Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">
                <Style ID="s"><NumberFormat Format="%s"/></Style>
                <Worksheet><Row><Cell StyleID="s"><Data Type="Number">1</Data></Cell></Row></Worksheet>
                </Workbook>""".formatted("[".repeat(2001));

        assertThat(Loaded.refusal("t.xls", xml.getBytes(ISO_8859_1)))
                .hasMessageContainingAll("number format", "limit of 2000 characters");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            value='0' | '#DIV/0!' | '#DIV/0!'
            value='0' | Err:502 | Err:502
            value='4155550142' | (415) 555-0142 | (415) 555-0142
            time-value='PT09H29M59.999999997S' | 09:30 | 09:30:00
            date-value='2031-06-23T09:29:59.999999791' | 09:30 | 2031-06-23T09:30:00
            date-value='1899-12-30T09:30:00' | 09:30 | 09:30:00
            """)
    void anOdsCell_isWhatItsAuthorSaw(String attribute, String shown, String stored) throws IOException {
        String xml = "<table><table-row><c><p>v</p></c></table-row><table-row><c " + attribute + "><p>" + shown
                + "</p></c></table-row></table>";

        assertThat(Loaded.of("t.ods", ods(xml)).column(0)).containsExactly(stored);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            45366 | 20240315 | 20240315
            45366 | 2024 | 2024
            45356 | 2024.03.05 | 2024-03-05
            0.0551 | 5.5% | 0.0551
            -1234567 | (1,235) | -1234567
            0.004 | 0.00 | 0.004
            12 | '###' | 12
            """)
    void aPagesExactNumber_isTakenOnlyForAnAmount(String exact, String shown, String stored) {
        String page = "<table><tr><th>k<th>v<tr><td>a<td x:num='" + exact + "'>" + shown + "</table>";

        assertThat(Loaded.of("t.html", page).column(1)).containsExactly(stored);
    }

    @Test
    void aFooterThatIsWrittenFirst_comesLast_soItsTotalIsLeftOut() {
        String page =
                "<table><thead><tr><th>name<th>amount<tfoot><tr><td>Total<td>30<tbody><tr><td>a<td>10<tr><td>b<td>20</table>";

        assertThat(Loaded.of("t.html", page).column(0)).containsExactly("a", "b");
        assertThat(Loaded.of("t.html", page.replace("Total<td>30", "c<td>7")).column(0))
                .containsExactly("a", "b", "c");
    }

    @Test
    void aDurationInExcelsXml_isNoDayIn1900() {
        String xml = EXCEL_XML
                .replace("Currency", "[h]:mm")
                .replace("Number\">1200.55", "DateTime\">1900-01-01T12:30:00.000");

        assertThat(Loaded.of("t.xls", xml).column(4)).first().isEqualTo("36:30:00");
    }
}
