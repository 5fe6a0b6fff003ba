package dev.chestnut.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.dhatim.fastexcel.reader.CellRangeAddress;

/** Workbooks for tests. */
final class Workbooks {
    private static final String TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    private static final String RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

    private Workbooks() {}

    static byte[] of(Consumer<Workbook> fill) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "Test", null)) {
            fill.accept(workbook);
        }
        return bytes.toByteArray();
    }

    /** One with these rows of XML, where the style 1 is a date. */
    static byte[] ofXml(String rows, boolean countsFrom1904) throws IOException {
        return ofXml(rows, countsFrom1904, "<cellXfs><xf numFmtId='0'/><xf numFmtId='14'/></cellXfs>");
    }

    static byte[] ofXml(String rows, boolean countsFrom1904, String styles) throws IOException {
        return ofXml(rows, countsFrom1904, styles, RELATIONS);
    }

    static byte[] strict(String rows) throws IOException {
        return ofXml(rows, false, "", "http://purl.oclc.org/ooxml/officeDocument/relationships");
    }

    private static byte[] ofXml(String rows, boolean countsFrom1904, String styles, String relations)
            throws IOException {
        Map<String, String> parts = Map.of(
                "[Content_Types].xml",
                        "<Types><Override PartName='/xl/workbook.xml' ContentType='" + TYPE
                                + "sheet.main+xml'/><Override PartName='/xl/styles.xml' ContentType='" + TYPE
                                + "styles+xml'/></Types>",
                "xl/workbook.xml",
                        "<workbook xmlns:r='" + relations + "'><workbookPr date1904='" + countsFrom1904
                                + "'/><sheets><sheet name='S' sheetId='1' r:id='s'/></sheets></workbook>",
                "xl/_rels/workbook.xml.rels",
                        "<Relationships><Relationship Id='s' Target='worksheets/sheet1.xml'/></Relationships>",
                "xl/styles.xml", "<styleSheet>" + styles + "</styleSheet>",
                "xl/worksheets/sheet1.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    static String text(String text) {
        return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    /** One with a line for each row and commas between cells, and these ranges merged, such as A2:A4. */
    static byte[] merged(String table, String... ranges) throws IOException {
        return of(workbook -> {
            Worksheet sheet = workbook.newWorksheet("S");
            List<String> lines = table.lines().toList();
            for (int row = 0; row < lines.size(); row++) {
                String[] cells = lines.get(row).split(",", -1);
                for (int column = 0; column < cells.length; column++) {
                    if (cells[column].matches("[\\d.]+")) {
                        sheet.value(row, column, new BigDecimal(cells[column]));
                    } else if (!cells[column].isEmpty()) {
                        sheet.value(row, column, cells[column]);
                    }
                }
            }
            Stream.of(ranges)
                    .map(CellRangeAddress::valueOf)
                    .forEach(range -> sheet.range(
                                    range.getFirstRow(),
                                    range.getFirstColumn(),
                                    range.getLastRow(),
                                    range.getLastColumn())
                            .merge());
        });
    }
}
