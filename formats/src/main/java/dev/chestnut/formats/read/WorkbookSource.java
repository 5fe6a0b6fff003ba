package dev.chestnut.formats.read;

import com.google.common.base.Throwables;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.schema.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** One sheet of an XLSX workbook: the one that was asked for, or else the first visible one that isn't empty. */
final class WorkbookSource implements DataFile.Source {
    private final Content content;
    private final ReadOptions options;
    private final List<String> warnings = new ArrayList<>();
    private final int sheet;
    private final boolean hasStyles;
    private final Map<Integer, String> formatCodes;
    private final List<Merge> merges;
    private final boolean isExport;

    WorkbookSource(Content content, ReadOptions options) {
        this.content = content;
        this.options = options;
        WorkbookArchive archive = WorkbookArchive.inspect(content);
        this.hasStyles = archive.hasStyles();
        List<Sheet> sheets;
        try (ReadableWorkbook workbook = workbook()) {
            sheets = workbook.getSheets().toList();
        } catch (IOException e) {
            throw damaged(content, e);
        }
        String wanted = options.sheet();
        this.sheet = wanted == null ? firstWithRows(sheets) : select(sheets, wanted);
        WorkbookParts parts = new WorkbookParts(content);
        this.formatCodes = parts.numberFormats();
        this.isExport = parts.isExport();
        this.merges = archive.mayHaveMerges() && !sheets.isEmpty()
                ? parts.merges(sheets.get(sheet).getId())
                : List.of();
    }

    private ReadableWorkbook workbook() {
        try {
            return new ReadableWorkbook(content.path().toFile(), new ReadingOptions(hasStyles, true));
        } catch (IOException | RuntimeException e) {
            throw damaged(content, e);
        }
    }

    static ChestnutException damaged(Content content, Exception cause) {
        return new ChestnutException(
                ErrorCode.INVALID_DATA,
                content.name() + ": it is no readable .xlsx workbook ("
                        + Wording.firstLine(Throwables.getRootCause(cause).getMessage())
                        + "). Save it again as .xlsx or CSV.",
                cause);
    }

    private int select(List<Sheet> sheets, String wanted) {
        List<String> names =
                sheets.stream().map(sheet -> Values.nfc(sheet.getName())).toList();
        return IntStream.range(0, names.size())
                .filter(i ->
                        names.get(i).strip().equalsIgnoreCase(Values.nfc(wanted).strip()))
                .boxed()
                .findFirst()
                .or(() -> IntStream.range(0, names.size())
                        .filter(i -> wanted.equals(Integer.toString(i + 1)))
                        .boxed()
                        .findFirst())
                .orElseThrow(() -> content.invalid(
                        "it has no sheet " + Wording.quote(wanted) + ". " + Suggestions.offer(wanted, names)));
    }

    private int firstWithRows(List<Sheet> sheets) {
        List<Sheet> filled = new ArrayList<>();
        try (ReadableWorkbook workbook = workbook()) {
            for (Sheet candidate : sheets) {
                if (candidate.getVisibility() == SheetVisibility.VISIBLE
                        && SheetGrid.hasCells(workbook, candidate.getIndex())) {
                    filled.add(candidate);
                }
            }
        } catch (IOException | RuntimeException e) {
            throw damaged(content, e);
        }
        if (filled.size() > 1) {
            warnings.add("only the sheet " + Wording.quote(filled.getFirst().getName())
                    + " is read. --sheet names another: "
                    + Wording.quoteSome(
                            filled.stream().skip(1).map(Sheet::getName).toList()) + ".");
        }
        return filled.isEmpty() ? 0 : filled.getFirst().getIndex();
    }

    @Override
    public RowReader open() {
        Grid grid = new SheetGrid(content, workbook(), sheet, formatCodes, isExport, warnings);
        return new GridReader(content, new MergedCells(grid, merges), options);
    }
}
