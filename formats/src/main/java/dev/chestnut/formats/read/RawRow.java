package dev.chestnut.formats.read;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row as its file has it.
 *
 * @param line where it starts, from 1
 * @param cells as they are written, and null where there is no value; there may be fewer than there are headings. The
 *     file's digest is made of these, so stored rows depend on them staying the same from release to release
 * @param kinds null when every cell is {@link CellKind#TEXT}
 * @param meant the cells that mean something other than what is written, such as one under a merged cell, and null for
 *     the others; null if there are none
 * @param fault why the row can't be stored under any schema
 * @param aside whether it is no data, such as a row of units. It is never stored, but counts in the digest and the positions
 */
public record RawRow(
        long line,
        @Nullable String[] cells,
        @Nullable CellKind @Nullable [] kinds,
        @Nullable String @Nullable [] meant,
        @Nullable String fault,
        boolean aside) {

    RawRow(
            long line,
            @Nullable String[] cells,
            @Nullable CellKind @Nullable [] kinds,
            @Nullable String @Nullable [] meant,
            @Nullable String fault) {
        this(line, cells, kinds, meant, fault, false);
    }

    public RawRow(long line, @Nullable String[] cells, @Nullable CellKind @Nullable [] kinds, @Nullable String fault) {
        this(line, cells, kinds, null, fault);
    }

    /** What a cell means, or null if it has no value. */
    public @Nullable String cell(int column) {
        if (column >= cells.length) {
            return null;
        }
        return meant == null || meant[column] == null ? cells[column] : meant[column];
    }

    /** Whether a row of JSON or XML has no entry for a column, not even a null. */
    public boolean lacks(int column) {
        return kinds == null || column >= kinds.length || kinds[column] == null;
    }

    /** Whether a cell is empty or all spaces, but was marked as text. In a field of any other type it is no value. */
    public boolean isBlankText(int column) {
        String text = meant == null || column >= cells.length ? null : meant[column];
        return text != null && Padding.strip(text).isEmpty();
    }

    public CellKind kind(int column) {
        CellKind kind = kinds == null ? null : kinds[column];
        return kind == null ? CellKind.TEXT : kind;
    }

    RawRow withFault(@Nullable String reason) {
        return new RawRow(line, cells, kinds, meant, reason, aside);
    }

    RawRow setAside() {
        return new RawRow(line, cells, kinds, meant, fault, true);
    }

    /** How many cells have a value. */
    public int filled() {
        return (int) values().count();
    }

    public long characters() {
        long characters = 0;
        for (String cell : cells) {
            characters += cell == null ? 0 : cell.length();
        }
        return characters;
    }

    /** How many columns there are up to the last value. */
    int extent() {
        int extent = cells.length;
        while (extent > 0 && cells[extent - 1] == null) {
            extent--;
        }
        return extent;
    }

    Stream<String> values() {
        return Arrays.stream(cells).filter(Objects::nonNull).map(Padding::strip);
    }

    /** The first value, or an empty text. */
    String start() {
        return values().findFirst().orElse("");
    }
}
