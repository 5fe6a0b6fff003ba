package dev.chestnut.api;

/** The formats that rows are read from. All but XML, XLS, ODS and HTML are written too. */
public enum FileFormat {
    CSV,
    TSV,
    JSON,
    JSONL,
    XML,
    XLSX,
    /** An embedded store needs {@code chestnut-parquet} for it. */
    PARQUET,
    /** Excel 97 to 2003, binary or XML. An embedded store needs {@code chestnut-spreadsheets} for it and the next two. */
    XLS,
    ODS,
    /** The tables of a web page, which may be wrapped in MIME. */
    HTML
}
