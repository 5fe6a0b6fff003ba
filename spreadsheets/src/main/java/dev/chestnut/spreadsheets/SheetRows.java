package dev.chestnut.spreadsheets;

import dev.chestnut.formats.read.Merge;
import dev.chestnut.formats.read.RawRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of all of a file's sheets. */
interface SheetRows extends AutoCloseable {
    /** A row of the sheet at some place, with the merged cells that start in it. */
    record Row(int sheet, RawRow cells, List<Merge> merges) {}

    record Sheet(String name, boolean visible) {}

    /** The next row, or null at the end. Blank rows may be left out. */
    @Nullable
    Row next();

    /** The sheets so far. */
    List<Sheet> sheets();

    @Override
    void close();
}
