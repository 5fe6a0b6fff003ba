package dev.chestnut.formats.read;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;

/** The rows of a worksheet. A formula gives the result that was saved with it. */
final class SheetGrid implements Grid {
    /** How a workbook writes a character that XML can't hold. */
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final Content content;
    private final ReadableWorkbook workbook;
    private final Iterator<Row> rows;
    private final List<String> warnings = new ArrayList<>();
    private final Map<Integer, String> formatCodes;
    private final Map<Integer, NumberFormat> formats = new HashMap<>();
    private final boolean isExport;
    private boolean warnedOfFormula;
    private long line;

    SheetGrid(
            Content content, ReadableWorkbook workbook, int sheet, Map<Integer, String> formatCodes, boolean isExport) {
        this.isExport = isExport;
        this.formatCodes = formatCodes;
        this.content = content;
        this.workbook = workbook;
        try {
            this.rows = workbook.getSheet(sheet).orElseThrow().openStream().iterator();
        } catch (IOException | RuntimeException e) {
            close();
            throw XlsxWorkbook.damaged(content, e);
        }
    }

    static boolean hasCells(ReadableWorkbook workbook, int sheet) throws IOException {
        try (Stream<Row> rows = workbook.getSheet(sheet).orElseThrow().openStream()) {
            return rows.anyMatch(row -> row.stream()
                    .anyMatch(cell -> cell != null && !cell.getText().isBlank()));
        }
    }

    @Override
    public @Nullable RawRow next() {
        Row row;
        try {
            if (!rows.hasNext()) {
                return null;
            }
            row = rows.next();
        } catch (RuntimeException e) {
            throw XlsxWorkbook.damaged(content, e);
        }
        // Rows need not state their numbers, and the library then counts them from 0.
        line = Math.max(line + 1, row.getRowNum());
        int width = row.getCellCount();
        while (!isExport && width > 0 && isBlank(row.getCell(width - 1))) {
            width--;
        }
        content.checkColumns(width, line);
        @Nullable String[] cells = new String[width];
        @Nullable CellKind[] kinds = new CellKind[width];
        long characters = 0;
        for (int column = 0; column < width; column++) {
            Cell cell = row.getCell(column);
            if (isBlank(cell)) {
                continue;
            }
            String text;
            if (cell.getValue() instanceof BigDecimal number) {
                NumberFormat format = formats.computeIfAbsent(
                        Objects.requireNonNullElse(cell.getDataFormatId(), 0),
                        id -> new NumberFormat(id, formatCodes.get(id)));
                text = format.show(number, workbook.isDate1904());
                if (text == null) {
                    text = SheetFormat.plain(number);
                    kinds[column] = CellKind.NUMBER;
                }
            } else {
                text = Padding.stripToNull(unescape(cell.getValue() == null ? cell.getRawValue() : cell.getText()));
            }
            cells[column] = text;
            characters += text == null ? 0 : text.length();
        }
        content.checkRowSize(characters, line);
        return new RawRow(line, cells, kinds, isExport ? exact(row, cells, kinds) : null, null);
    }

    /** In an export, spaces and empty texts are meant, a number's format has its last zeros, and no row is a total. */
    private @Nullable String[] exact(Row row, @Nullable String[] cells, @Nullable CellKind[] kinds) {
        @Nullable String[] meant = new String[cells.length];
        for (int column = 0; column < cells.length; column++) {
            Cell cell = row.getCell(column);
            String shown = cells[column];
            if (cell != null && cell.getValue() instanceof String written) {
                String text = unescape(written);
                meant[column] = text.equals(shown) ? null : text;
                kinds[column] = TotalLabels.matches(text) || Units.matches(text) ? CellKind.STRING : null;
            } else if (cell != null && shown != null && kinds[column] == CellKind.NUMBER) {
                String code = formatCodes.getOrDefault(Objects.requireNonNullElse(cell.getDataFormatId(), 0), "");
                BigDecimal number = new BigDecimal(shown);
                int decimals = code.startsWith("#0.") ? code.length() - "#0.".length() : 0;
                meant[column] = decimals > Math.max(0, number.scale())
                        ? number.setScale(decimals).toPlainString()
                        : null;
            }
        }
        return meant;
    }

    private boolean isBlank(@Nullable Cell cell) {
        if (cell == null) {
            return true;
        }
        String raw = cell.getRawValue();
        if (cell.getType() == CellType.FORMULA && (raw == null || raw.isEmpty()) && isUncalculated(cell)) {
            warnedOfFormula = true;
            warnings.add("the formula in " + cell.getAddress() + " has no saved result, and is read as empty, as are"
                    + " any others. If it should have one, open the workbook and save it again.");
        }
        return raw == null || raw.isEmpty();
    }

    /** A formula that can give an empty text has most likely done so. */
    private boolean isUncalculated(Cell cell) {
        String formula = cell.getFormula();
        return !warnedOfFormula && formula != null && !formula.contains("\"\"");
    }

    private static String unescape(String text) {
        if (!text.contains("_x")) {
            return text;
        }
        return ESCAPE.matcher(text)
                .replaceAll(escape ->
                        Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(escape.group(1), 16))));
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public void close() {
        content.release(workbook);
    }
}
