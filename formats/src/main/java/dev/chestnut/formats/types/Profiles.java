package dev.chestnut.formats.types;

import dev.chestnut.api.ReadOptions;
import dev.chestnut.formats.read.RawRow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The profiles of all the columns of one file. */
public final class Profiles {
    private final Notation given;
    private final List<ColumnProfile> columns = new ArrayList<>();

    public Profiles(ReadOptions options) {
        this.given = Notation.given(options);
    }

    public void add(RawRow row) {
        @Nullable String[] cells = row.cells();
        growTo(cells.length);
        for (int column = 0; column < cells.length; column++) {
            String cell = cells[column];
            if (cell != null) {
                columns.get(column).add(cell, row.kind(column), row.line());
            }
        }
    }

    /** What each of the file's columns means, now that all its rows are seen. */
    public List<ColumnReading> read(int width, boolean commaLikely) {
        growTo(width);
        Notation fileWide = Notation.shownBy(columns);
        return columns.stream()
                .limit(width)
                .map(column -> new ColumnReading(column, fileWide, commaLikely))
                .toList();
    }

    private void growTo(int width) {
        while (columns.size() < width) {
            columns.add(new ColumnProfile(given));
        }
    }
}
