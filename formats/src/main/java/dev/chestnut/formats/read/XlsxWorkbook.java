package dev.chestnut.formats.read;

import dev.chestnut.api.ChestnutException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** An XLSX workbook. */
final class XlsxWorkbook implements Workbook {
    private final Content content;
    private final WorkbookArchive archive;
    private final List<Sheet> sheets;
    private final WorkbookParts parts;
    private final Map<Integer, String> formatCodes;
    private final boolean isExport;

    XlsxWorkbook(Content content) {
        this.archive = WorkbookArchive.inspect(content);
        try {
            this.content =
                    archive.isStrict() ? content.rewritten(out -> StrictWorkbook.rewrite(content, out)) : content;
        } catch (IOException e) {
            throw damaged(content, e);
        }
        try (ReadableWorkbook workbook = workbook()) {
            this.sheets = workbook.getSheets().toList();
        } catch (IOException e) {
            throw damaged(content, e);
        }
        this.parts = new WorkbookParts(this.content);
        this.formatCodes = parts.numberFormats();
        this.isExport = parts.isExport();
    }

    private ReadableWorkbook workbook() {
        try {
            return new ReadableWorkbook(content.path().toFile(), new ReadingOptions(archive.hasStyles(), true));
        } catch (IOException | RuntimeException e) {
            throw damaged(content, e);
        }
    }

    static ChestnutException damaged(Content content, Exception cause) {
        return content.damaged(".xlsx workbook", cause, "Save it again as .xlsx or CSV.");
    }

    @Override
    public List<String> sheets() {
        return sheets.stream().map(Sheet::getName).toList();
    }

    @Override
    public List<Integer> filled() {
        List<Integer> filled = new ArrayList<>();
        try (ReadableWorkbook workbook = workbook()) {
            for (Sheet sheet : sheets) {
                if (sheet.getVisibility() == SheetVisibility.VISIBLE
                        && SheetGrid.hasCells(workbook, sheet.getIndex())) {
                    filled.add(sheet.getIndex());
                }
            }
        } catch (IOException | RuntimeException e) {
            throw damaged(content, e);
        }
        return filled;
    }

    @Override
    public List<Merge> merges(int sheet) {
        return archive.mayHaveMerges() ? parts.merges(sheets.get(sheet).getId()) : List.of();
    }

    @Override
    public Grid open(int sheet) {
        return new SheetGrid(content, workbook(), sheet, formatCodes, isExport);
    }
}
