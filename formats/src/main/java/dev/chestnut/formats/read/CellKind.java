package dev.chestnut.formats.read;

/** What a format says about a cell, beyond its text. */
public enum CellKind {
    /** Whatever a person typed: it may be a number in any notation. */
    TEXT,
    /** Text that its writer marked as such: a JSON string, or a label such as "Total" in an export. */
    STRING,
    /** A number in JSON or in a workbook, where a point is always the decimal mark. */
    NUMBER
}
