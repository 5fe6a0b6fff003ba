package dev.chestnut.formats.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.chestnut.api.FileFormat;
import dev.chestnut.api.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Tells a file's format by its first bytes and its name, and refuses those that Chestnut doesn't read. */
final class FormatDetector {
    private static final int SAMPLE = 4096;
    private static final String ZIP = "PK\3\4";

    /** First bytes, read as ISO 8859-1. */
    private static final Map<String, String> FOREIGN = Map.of(
            "\u00d0\u00cf\u0011\u00e0", "an old .xls workbook, or one with a password. Save it as .xlsx, with none",
            "%PDF-", "a PDF. Export its table as CSV",
            "PAR1\u0015", "Parquet. Export it as CSV or JSON Lines",
            "SQLite format 3", "an SQLite database. Export a table as CSV",
            "BZh91AY", "packed with bzip2. Unpack it first, or use gzip",
            "\u00fd7zXZ", "packed with xz. Unpack it first, or use gzip",
            "(\u00b5/\u00fd", "packed with zstd. Unpack it first, or use gzip");

    private static final Pattern JSON_START = Pattern.compile("\\{\\s*+[\"}]|\\[\\s*+(?:[\\[{\"\\]]|-?\\d++\\s*+,)");
    private static final Pattern XML_START = Pattern.compile("<[?!]|<[\\p{L}_][^<>,;\\t]*+>(?![,;\\t])");
    private static final Pattern HTML_START = Pattern.compile("(?i)<!doctype html|<html[\\s>]");

    private FormatDetector() {}

    static FileFormat detect(Content content, ReadOptions options) {
        String magic = firstBytes(content);
        if (magic.isEmpty()) {
            throw content.invalid("it is empty, so there is nothing to load.");
        }
        FOREIGN.forEach((start, what) -> {
            if (magic.startsWith(start)) {
                throw content.invalid("it is " + what + ".");
            }
        });
        FileFormat given = options.format();
        if (isWorkbook(content, options)) {
            return FileFormat.XLSX;
        }
        String start = content.sample(SAMPLE).stripLeading();
        if (start.chars().limit(4).anyMatch(c -> c == 0)) {
            throw content.invalid("it is not UTF-8 text. If it is text, name its encoding, such as --encoding "
                    + (start.charAt(0) == 0 ? "utf-16be." : "utf-16le."));
        }
        if (given != null) {
            return given;
        }
        if (HTML_START.matcher(start).lookingAt()) {
            throw content.invalid("it is a web page, not a table. Download the data file itself.");
        }
        return switch (ending(content.name())) {
            case "jsonl", "ndjson" -> FileFormat.JSONL;
            case "json", "geojson" -> FileFormat.JSON;
            case "xml" -> FileFormat.XML;
            case "xlsx" ->
                throw content.invalid(
                        "it is not a workbook, despite its name. If it is text, name its format with --input-format.");
            default -> options.delimiter() == null ? byText(start) : FileFormat.CSV;
        };
    }

    static boolean isWorkbook(Content content, ReadOptions options) {
        return options.format() == FileFormat.XLSX || firstBytes(content).startsWith(ZIP);
    }

    private static FileFormat byText(String start) {
        if (JSON_START.matcher(start).lookingAt()) {
            return FileFormat.JSON;
        }
        return XML_START.matcher(start).lookingAt() ? FileFormat.XML : FileFormat.CSV;
    }

    /** The name's ending in lower case, apart from a last ".gz". */
    static String ending(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        return plain.contains(".") ? plain.substring(plain.lastIndexOf('.') + 1) : "";
    }

    private static String firstBytes(Content content) {
        try (InputStream in = content.bytes()) {
            return new String(in.readNBytes(16), ISO_8859_1);
        } catch (IOException e) {
            throw content.unreadable(e, 1);
        }
    }
}
