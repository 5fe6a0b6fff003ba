package dev.chestnut.api;

/**
 * How to write a table's duplicates as a file.
 *
 * @param everyRow whether the file has a line for every row of the table, with its group. Otherwise it has only the
 *     groups of two or more, and in JSON a line is a whole group
 * @param raw whether text that a spreadsheet would run as a formula is left unguarded
 */
public record DuplicatesFileRequest(DuplicatesRequest duplicates, FileFormat output, boolean everyRow, boolean raw) {

    /** Of every row, as the command line writes a file. */
    public static DuplicatesFileRequest of(DuplicatesRequest duplicates, FileFormat output) {
        return new DuplicatesFileRequest(duplicates, output, true, false);
    }

    public DuplicatesFileRequest withEveryRow(boolean everyRow) {
        return new DuplicatesFileRequest(duplicates, output, everyRow, raw);
    }

    public DuplicatesFileRequest withRaw(boolean raw) {
        return new DuplicatesFileRequest(duplicates, output, everyRow, raw);
    }
}
