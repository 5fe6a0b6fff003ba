package dev.chestnut.formats.read;

/** What a format says about a cell, beyond its text. */
public enum CellKind {
    /** Whatever a person typed: it may be a number in any notation. */
    TEXT,
    /** A JSON string, which its writer chose not to make a number or a boolean. */
    STRING,
    /** A number in JSON or in a workbook, where a point is always the decimal mark. */
    NUMBER
}
