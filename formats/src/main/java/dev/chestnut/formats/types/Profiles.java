package dev.chestnut.formats.types;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.formats.read.RawRow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The profiles of all the columns of one file. */
public final class Profiles {
    private final Notation given;
    private final IntFunction<@Nullable FieldType> declared;
    private final List<ColumnProfile> columns = new ArrayList<>();

    /** {@code declared} gives the type that the source states for a column, if any. */
    public Profiles(ReadOptions options, IntFunction<@Nullable FieldType> declared) {
        this.declared = declared;
        this.given = Notation.given(options);
    }

    public void add(RawRow row) {
        growTo(row.cells().length);
        for (int column = 0; column < row.cells().length; column++) {
            String cell = row.cell(column);
            if (cell != null && !row.isBlankText(column)) {
                columns.get(column).add(cell, row.kind(column), row.line());
            }
        }
    }

    /**
     * What each of the file's columns means, now that all its rows are seen.
     *
     * @param isText the columns that are known to be text, whose commas say nothing of the file's numbers
     */
    public List<ColumnReading> read(List<Heading> headings, boolean commaLikely, IntPredicate isText) {
        growTo(headings.size());
        List<ColumnProfile> numeric = IntStream.range(0, columns.size())
                .filter(isText.negate())
                .mapToObj(columns::get)
                .toList();
        Notation fileWide = new Notation(
                Notation.shownBy(numeric).decimal(), Notation.shownBy(columns).dateOrder(), false);
        return IntStream.range(0, headings.size())
                .mapToObj(column -> new ColumnReading(columns.get(column), headings.get(column), fileWide, commaLikely))
                .toList();
    }

    private void growTo(int width) {
        while (columns.size() < width) {
            columns.add(new ColumnProfile(given, declared.apply(columns.size())));
        }
    }
}
