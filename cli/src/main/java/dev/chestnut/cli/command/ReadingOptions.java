package dev.chestnut.cli.command;

import dev.chestnut.api.FileFormat;
import dev.chestnut.api.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a file, for when the file does not settle it. */
final class ReadingOptions {
    @Option(
            names = "--input-format",
            paramLabel = "FORMAT",
            description = "The file's format: csv, tsv, json, jsonl, xml, xlsx, parquet, xls, ods or html.")
    private @Nullable String format;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The encoding of text that is not UTF-8, such as windows-1252.")
    private @Nullable String encoding;

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            description = "What separates cells: one character, or \\t or tab.")
    private @Nullable String delimiter;

    @Option(
            names = "--path",
            paramLabel = "PATH",
            description = "Where the rows are in JSON or XML, or which files of a zip.")
    private @Nullable String path;

    @Option(
            names = "--sheet",
            paramLabel = "SHEET",
            description = "A worksheet or a web page's table, by name or by number from 1.")
    private @Nullable String sheet;

    @Option(names = "--no-header", description = "The first row is data, not headings.")
    private boolean noHeader;

    @Option(
            names = "--header-rows",
            paramLabel = "N",
            description = "How many rows the headings take, such as 2 with a row of units (default: 1).")
    private int headerRows = 1;

    @Option(names = "--skip-rows", paramLabel = "N", description = "How many lines stand above the headings.")
    private @Nullable Integer skipRows;

    @Option(names = "--skip-footer", paramLabel = "N", description = "How many rows at the end are not data.")
    private int skipFooter;

    @Option(
            names = "--null",
            paramLabel = "TEXT",
            description = "A cell's text that means no value, such as n/a. Repeatable.")
    private List<String> nulls = new ArrayList<>();

    @Option(names = "--date-order", paramLabel = "ORDER", description = "How to read 05/06/07: dmy, mdy or ymd.")
    private @Nullable String dateOrder;

    @Option(names = "--decimal", paramLabel = "MARK", description = "The decimal mark: . or , (or point or comma).")
    private @Nullable String decimal;

    ReadOptions toReadOptions() {
        return ReadOptions.builder()
                .format(format == null ? null : Arguments.choice(FileFormat.class, "--input-format", format))
                .encoding(encoding)
                .delimiter(delimiter == null ? null : delimiter(delimiter))
                .path(path)
                .sheet(sheet)
                .noHeader(noHeader)
                .headerRows(Arguments.atLeast(1, "--header-rows", headerRows))
                .skipRows(skipRows == null ? null : Arguments.atLeast(0, "--skip-rows", skipRows))
                .skipFooter(Arguments.atLeast(0, "--skip-footer", skipFooter))
                .nulls(List.copyOf(nulls))
                .dateOrder(
                        dateOrder == null
                                ? null
                                : Arguments.choice(ReadOptions.DateOrder.class, "--date-order", dateOrder))
                .decimal(decimal == null ? null : decimalMark(decimal))
                .build();
    }

    private static char delimiter(String given) {
        if (given.equals("\\t") || given.equalsIgnoreCase("tab")) {
            return '\t';
        }
        if (given.length() != 1) {
            throw new UsageException("--delimiter must be one character, or tab, not \"" + given + "\".");
        }
        return given.charAt(0);
    }

    private static char decimalMark(String given) {
        return switch (given.toLowerCase(Locale.ROOT)) {
            case ".", "point" -> '.';
            case ",", "comma" -> ',';
            default -> throw new UsageException("--decimal must be point or comma, not \"" + given + "\".");
        };
    }
}
