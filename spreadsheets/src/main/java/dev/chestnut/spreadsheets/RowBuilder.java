package dev.chestnut.spreadsheets;

import com.google.common.primitives.Ints;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Values;
import dev.chestnut.formats.read.CellKind;
import dev.chestnut.formats.read.Content;
import dev.chestnut.formats.read.FileLimits;
import dev.chestnut.formats.read.Merge;
import dev.chestnut.formats.read.NumberFormat;
import dev.chestnut.formats.read.Padding;
import dev.chestnut.formats.read.RawRow;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the cells of one row of a sheet, within the limits. */
final class RowBuilder {
    private final Content content;
    private final int line;
    private final List<@Nullable String> cells = new ArrayList<>();
    private final List<@Nullable CellKind> kinds = new ArrayList<>();
    private final List<Merge> merges = new ArrayList<>();
    private long characters;

    /** A cell's text, and whether it is a number whatever the notation. */
    record Cell(String text, CellKind kind) {
        static final Cell EMPTY = of("");

        static Cell of(String text) {
            return new Cell(Padding.strip(text), CellKind.TEXT);
        }

        static Cell of(BigDecimal number) {
            return new Cell(NumberFormat.plain(number), CellKind.NUMBER);
        }

        /** The format may make it a date, a time or a code. */
        static Cell of(BigDecimal number, NumberFormat format, boolean countsFrom1904) {
            String shown = format.show(number, countsFrom1904);
            return shown == null ? of(number) : of(shown);
        }
    }

    RowBuilder(Content content, long line) {
        if (line >= Integer.MAX_VALUE / 2) {
            throw content.overLimit("it has a row beyond the last of a worksheet.");
        }
        this.content = content;
        this.line = (int) line;
    }

    /** A count or a place that an attribute gives, or {@code absent} if it gives none that makes sense. */
    static int count(@Nullable String attribute, int absent) {
        Integer count = attribute == null ? null : Ints.tryParse(attribute.strip());
        return count == null || count < 1 ? absent : Math.min(count, Integer.MAX_VALUE / 2);
    }

    static @Nullable BigDecimal number(@Nullable String text) {
        return text == null ? null : (BigDecimal) Values.parse(FieldType.FLOAT, text.strip());
    }

    void put(long column, Cell cell) {
        if (cell.text().isEmpty()) {
            return;
        }
        content.checkColumns(Ints.saturatedCast(column + 1), line);
        content.checkRowSize(characters += cell.text().length(), line);
        while (cells.size() <= column) {
            cells.add(null);
            kinds.add(null);
        }
        cells.set((int) column, cell.text());
        kinds.set((int) column, cell.kind());
    }

    /** Notes that the cell in a column spans so many rows and columns. */
    void span(long column, int rows, int columns) {
        if ((rows > 1 || columns > 1) && column < FileLimits.COLUMNS) {
            merges.add(new Merge(
                    line, line + rows - 1, (int) column, (int) Math.min(FileLimits.COLUMNS, column + columns) - 1));
        }
    }

    RawRow cells() {
        return new RawRow(line, cells.toArray(new String[0]), kinds.toArray(new CellKind[0]), null);
    }

    SheetRows.Row build(int sheet) {
        return new SheetRows.Row(sheet, cells(), merges);
    }
}
