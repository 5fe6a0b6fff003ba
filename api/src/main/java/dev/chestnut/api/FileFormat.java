package dev.chestnut.api;

/** The formats that rows are read from. All but XML are written too. */
public enum FileFormat {
    CSV,
    TSV,
    JSON,
    JSONL,
    XML,
    XLSX
}
