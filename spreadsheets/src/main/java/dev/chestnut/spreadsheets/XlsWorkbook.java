package dev.chestnut.spreadsheets;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.formats.read.Content;
import dev.chestnut.formats.read.Grid;
import dev.chestnut.formats.read.Merge;
import dev.chestnut.formats.read.NumberFormat;
import dev.chestnut.formats.read.RawRow;
import dev.chestnut.formats.read.Workbook;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.hssf.OldExcelFormatException;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** A workbook of Excel 97 to 2003, which is read whole. A formula gives the result that was saved with it. */
final class XlsWorkbook implements Workbook {
    private static final int MEMORY_PER_BYTE = 12;

    private final Content content;

    /** Kept from pass to pass only while there is room, since a load may have many such files. */
    private SoftReference<@Nullable HSSFWorkbook> kept = new SoftReference<>(null);

    XlsWorkbook(Content content) {
        this.content = content;
        content.expectHeld(content.size(), MEMORY_PER_BYTE);
    }

    private HSSFWorkbook workbook() {
        HSSFWorkbook workbook = kept.get();
        if (workbook != null) {
            return workbook;
        }
        try (POIFSFileSystem file = new POIFSFileSystem(content.path().toFile(), true)) {
            if (file.getRoot().hasEntry("EncryptedPackage")) {
                throw new EncryptedDocumentException("");
            }
            workbook = new HSSFWorkbook(file.getRoot(), false);
        } catch (EncryptedDocumentException e) {
            throw content.invalid("it is a workbook with a password. Save it with none.");
        } catch (OldExcelFormatException e) {
            throw content.invalid("it is a workbook of Excel 95 or earlier. Save it as .xlsx or CSV.");
        } catch (IOException | RuntimeException e) {
            throw damaged(e);
        }
        kept = new SoftReference<>(workbook);
        return workbook;
    }

    private ChestnutException damaged(Exception cause) {
        return content.damaged(".xls workbook", cause, "Save it again as .xlsx or CSV.");
    }

    @Override
    public List<String> sheets() {
        HSSFWorkbook workbook = workbook();
        return IntStream.range(0, workbook.getNumberOfSheets())
                .mapToObj(workbook::getSheetName)
                .toList();
    }

    @Override
    public List<Integer> filled() {
        HSSFWorkbook workbook = workbook();
        return IntStream.range(0, workbook.getNumberOfSheets())
                .filter(sheet -> workbook.getSheetVisibility(sheet) == SheetVisibility.VISIBLE && hasCells(sheet))
                .boxed()
                .toList();
    }

    private boolean hasCells(int sheet) {
        try (Grid grid = open(sheet)) {
            RawRow row = grid.next();
            while (row != null && row.filled() == 0) {
                row = grid.next();
            }
            return row != null;
        }
    }

    @Override
    public List<Merge> merges(int sheet) {
        return workbook().getSheetAt(sheet).getMergedRegions().stream()
                .map(cells -> new Merge(
                        cells.getFirstRow() + 1, cells.getLastRow() + 1, cells.getFirstColumn(), cells.getLastColumn()))
                .sorted(Comparator.comparingInt(Merge::firstLine).thenComparingInt(Merge::firstColumn))
                .toList();
    }

    @Override
    public Grid open(int sheet) {
        HSSFWorkbook workbook = workbook();
        return new Rows(
                workbook.getSheetAt(sheet), workbook.getInternalWorkbook().isUsing1904DateWindowing());
    }

    private final class Rows implements Grid {
        private final Iterator<Row> rows;
        private final int count;
        private final boolean countsFrom1904;
        private final Map<Short, NumberFormat> formats = new HashMap<>();
        private long characters;

        Rows(Sheet sheet, boolean countsFrom1904) {
            this.rows = sheet.rowIterator();
            this.count = sheet.getLastRowNum() + 1;
            this.countsFrom1904 = countsFrom1904;
        }

        @Override
        public @Nullable RawRow next() {
            if (!rows.hasNext()) {
                return null;
            }
            Row row = rows.next();
            RowBuilder built = new RowBuilder(content, row.getRowNum() + 1L);
            try {
                row.forEach(cell -> built.put(cell.getColumnIndex(), read(cell)));
            } catch (RuntimeException e) {
                throw damaged(e);
            }
            RawRow cells = built.cells();
            // Each text is stored once, however many cells show it.
            content.checkUnpacked(characters += cells.characters(), content.size());
            content.advanceTo((double) row.getRowNum() / count);
            return cells;
        }

        private RowBuilder.Cell read(Cell cell) {
            return switch (cell.getCellType() == CellType.FORMULA
                    ? cell.getCachedFormulaResultType()
                    : cell.getCellType()) {
                case NUMERIC ->
                    Double.isFinite(cell.getNumericCellValue())
                            ? RowBuilder.Cell.of(
                                    BigDecimal.valueOf(cell.getNumericCellValue()),
                                    format(cell.getCellStyle()),
                                    countsFrom1904)
                            : RowBuilder.Cell.of(FormulaError.NUM.getString());
                case STRING -> RowBuilder.Cell.of(cell.getStringCellValue());
                case BOOLEAN -> RowBuilder.Cell.of(String.valueOf(cell.getBooleanCellValue()));
                case ERROR ->
                    RowBuilder.Cell.of(
                            FormulaError.forInt(cell.getErrorCellValue()).getString());
                default -> RowBuilder.Cell.EMPTY;
            };
        }

        private NumberFormat format(CellStyle style) {
            return formats.computeIfAbsent(style.getDataFormat(), id -> {
                String code = style.getDataFormatString();
                // The library has no code for the built-in formats of East Asian versions.
                return new NumberFormat(
                        id, code == null || code.matches("reserved-0x\\w+|0x\\p{XDigit}+") ? null : code);
            });
        }

        @Override
        public void close() {}
    }
}
