package dev.chestnut.spreadsheets;

import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Timestamp;
import dev.chestnut.core.schema.Values;
import dev.chestnut.formats.read.CellText;
import dev.chestnut.formats.read.Content;
import dev.chestnut.formats.read.Expansion;
import dev.chestnut.formats.read.FileLimits;
import dev.chestnut.formats.read.NumberFormat;
import dev.chestnut.formats.read.XmlCursor;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of an Excel 2003 XML spreadsheet. */
final class ExcelXmlRows implements SheetRows {
    /** Such as "Short Date" and "Currency", whose letters are no format codes. */
    private static final Pattern NAMED_FORMAT = Pattern.compile("[A-Z][a-z]++(?:[ /][A-Z][a-z]++)*+");

    /** The format of a duration, which is written as a day in 1900. */
    private static final Pattern ELAPSED = Pattern.compile("(?i)\\[(?:h++|m++|s++)]");

    private static final int MOST_STYLES = 100_000;

    private final Content content;
    private final Expansion expansion;
    private final KeptNames names;
    private final XmlCursor xml;
    private final List<Sheet> sheets = new ArrayList<>();
    private final Map<String, String> codesByStyle = new HashMap<>();
    private final Map<String, NumberFormat> formats = new HashMap<>();
    private final Map<Long, String> stylesByColumn = new HashMap<>();
    private String style = "";
    private long lastColumn;
    private long line;

    ExcelXmlRows(Content content, Expansion expansion) {
        this.content = content;
        this.expansion = expansion;
        this.names = new KeptNames(content);
        this.xml = new XmlCursor(content);
    }

    @Override
    public @Nullable Row next() {
        for (int event; (event = xml.next()) != END_DOCUMENT; ) {
            content.startRow();
            switch (event == START_ELEMENT ? xml.localName() : "") {
                case "Style" -> {
                    style = Objects.toString(xml.attribute("ID"));
                    setCode(codesByStyle.get(xml.attribute("Parent")));
                }
                case "NumberFormat" -> setCode(xml.attribute("Format"));
                case "Worksheet" -> {
                    line = 0;
                    lastColumn = 0;
                    stylesByColumn.clear();
                    sheets.add(new Sheet(names.keep(Objects.toString(xml.attribute("Name"), "")), true));
                }
                case "Column" -> readColumn();
                case "Visible" -> {
                    if (xml.elementText().contains("Hidden") && !sheets.isEmpty()) {
                        sheets.add(new Sheet(sheets.removeLast().name(), false));
                    }
                }
                case "WorksheetSource", "PivotTable", "PivotCache", "ExcelWorkbook" -> xml.skipElement();
                case "Row" -> {
                    if (!sheets.isEmpty()) {
                        return readRow();
                    }
                }
                default -> {}
            }
        }
        return null;
    }

    private void setCode(@Nullable String code) {
        if (code == null || codesByStyle.size() >= MOST_STYLES) {
            codesByStyle.remove(style);
        } else if (!NAMED_FORMAT.matcher(code).matches()) {
            codesByStyle.put(names.keep(style), names.keep(code));
        } else if (code.endsWith("Date")) {
            codesByStyle.put(names.keep(style), code.startsWith("General") ? "yyyy-mm-dd hh:mm" : "yyyy-mm-dd");
        } else {
            codesByStyle.put(names.keep(style), code.endsWith("Time") ? "hh:mm" : "General");
        }
    }

    private void readColumn() {
        long first = Math.max(lastColumn + 1, RowBuilder.count(xml.attribute("Index"), 1));
        lastColumn = first + RowBuilder.count(xml.attribute("Span"), 0);
        String own = xml.attribute("StyleID");
        if (own == null || first > FileLimits.COLUMNS) {
            return;
        }
        names.keep(own);
        for (long column = first; column <= Math.min(lastColumn, FileLimits.COLUMNS); column++) {
            expansion.add(1);
            stylesByColumn.put(column - 1, own);
        }
    }

    private Row readRow() {
        line = Math.max(line + 1, RowBuilder.count(xml.attribute("Index"), 1));
        RowBuilder row = new RowBuilder(content, line);
        line += RowBuilder.count(xml.attribute("Span"), 0);
        String rowStyle = xml.attribute("StyleID");
        for (long column = 0; xml.nextChild(); ) {
            column = Math.max(column, RowBuilder.count(xml.attribute("Index"), 1) - 1);
            int columns = 1 + RowBuilder.count(xml.attribute("MergeAcross"), 0);
            row.span(column, 1 + RowBuilder.count(xml.attribute("MergeDown"), 0), columns);
            String own = xml.attribute("StyleID");
            String code = codesByStyle.getOrDefault(
                    own != null ? own : rowStyle != null ? rowStyle : stylesByColumn.get(column), "General");
            while (xml.nextChild()) {
                if (xml.localName().equals("Data")) {
                    row.put(column, read(Objects.toString(xml.attribute("Type")), xml.elementText(), code));
                } else {
                    xml.skipElement();
                }
            }
            column += columns;
        }
        return row.build(sheets.size() - 1);
    }

    private RowBuilder.Cell read(String type, String text, String code) {
        BigDecimal number = type.equals("Number") ? RowBuilder.number(text) : null;
        if (number != null) {
            return RowBuilder.Cell.of(number, formats.computeIfAbsent(code, any -> new NumberFormat(0, code)), false);
        }
        return RowBuilder.Cell.of(
                switch (type) {
                    case "Boolean" -> text.equals("1") ? "true" : text.equals("0") ? "false" : text;
                    case "DateTime" -> dateOrTime(text.strip().replaceFirst("\\.0+$", ""), code);
                    default -> text;
                });
    }

    /** A time alone is written on the day before the first that a workbook counts. */
    private static String dateOrTime(String timestamp, String code) {
        if (ELAPSED.matcher(code).find() && Values.parse(FieldType.TIMESTAMP, timestamp) instanceof Timestamp time) {
            // From March 1900 on, a workbook counts a leap day that never was.
            LocalDateTime end = time.local().plusDays(timestamp.compareTo("1900-03") < 0 ? 0 : 1);
            long hours =
                    Duration.between(LocalDateTime.of(1899, 12, 31, 0, 0), end).toHours();
            return String.format(Locale.ROOT, "%02d", hours)
                    + Objects.requireNonNull(CellText.of(end.toLocalTime())).substring(2);
        }
        return timestamp.replaceFirst(code.contains(":") ? "^1899-12-3[01]T" : "^1899-12-3[01]T|T00:00:00$", "");
    }

    @Override
    public List<Sheet> sheets() {
        return sheets;
    }

    @Override
    public void close() {
        xml.close();
    }
}
