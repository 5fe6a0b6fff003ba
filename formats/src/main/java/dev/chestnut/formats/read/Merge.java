package dev.chestnut.formats.read;

/** A block of a worksheet's cells that is shown as one. Lines count from 1 and columns from 0, and both ends are in it. */
public record Merge(int firstLine, int lastLine, int firstColumn, int lastColumn) {
    boolean isWide() {
        return lastColumn > firstColumn;
    }

    public boolean isTall() {
        return lastLine > firstLine;
    }
}
