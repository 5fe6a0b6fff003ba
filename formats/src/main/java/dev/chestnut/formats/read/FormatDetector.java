package dev.chestnut.formats.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Option;
import dev.chestnut.api.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;

/** Tells a file's format by its first bytes and its name, and refuses those that Chestnut doesn't read. */
final class FormatDetector {
    private static final int SAMPLE = 4096;
    private static final String ZIP = "PK\3\4";

    private static final String COMPOUND_FILE = "\u00d0\u00cf\u0011\u00e0";
    private static final Pattern PARQUET = Pattern.compile("PAR1[\\x00-\\x08\\x0e-\\x1f]");

    /** First bytes, read as ISO 8859-1. */
    private static final Map<String, String> FOREIGN = Map.of(
            "%PDF-", "a PDF. Export its table as CSV",
            "ARROW1\u0000", "an Arrow file. Save it as Parquet",
            "SQLite format 3",
                    "an SQLite database, which only the command line opens. Name the file itself to \"chestnut load\"",
            "BZh91AY", "packed with bzip2. Unpack it first, or use gzip",
            "\u00fd7zXZ", "packed with xz. Unpack it first, or use gzip",
            "(\u00b5/\u00fd", "packed with zstd. Unpack it first, or use gzip");

    private static final Pattern JSON_START = Pattern.compile("\\{\\s*+[\"}]|\\[\\s*+(?:[\\[{\"\\]]|-?\\d++\\s*+,)");
    private static final Pattern XML_START = Pattern.compile("<[?!]|<[\\p{L}_][^<>,;\\t]*+>(?![,;\\t])");
    private static final String PROLOGUE = "(?is)(?:<\\?[^>]*+>\\s*+|<!--.*?-->\\s*+){0,20}+";
    private static final Pattern HTML_START = Pattern.compile(PROLOGUE + "(?:<!doctype html|<html[\\s>])");

    /** What a web page's export sends, with no page around it. */
    private static final Pattern HTML_PIECE = Pattern.compile(
            PROLOGUE + "<(?:table|meta|style|head|body|div|center|link|title|p|h[1-6]|br|b|font|span)[\\s/>]");

    private static final Pattern HTML_ROW = Pattern.compile("(?i)<(?:tr|style|meta)[\\s>]");
    private static final Pattern MIME_START = Pattern.compile(
            "(?i)(?=[\\w-]++:)(?:[\\w-]++:.*+\\R|[ \\t].*+\\R){0,50}?Content-Type: *+(?:multipart/|text/html)");
    private static final Pattern EXCEL_XML =
            Pattern.compile(PROLOGUE + "<(?:\\w++:)?Workbook\\s[^>]*urn:schemas-microsoft-com:office:spreadsheet");
    private static final Pattern FLAT_ODS = Pattern.compile(PROLOGUE + "<office:document\\s");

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
        if (magic.startsWith(ZIP)) {
            return workbookFormat(content)
                    .orElseThrow(() -> content.invalid("it is an archive within an archive. Unzip the outer one."));
        }
        if (magic.startsWith(COMPOUND_FILE)) {
            return FileFormat.XLS;
        }
        if (given == FileFormat.PARQUET || PARQUET.matcher(magic).lookingAt()) {
            return FileFormat.PARQUET;
        }
        if (given == FileFormat.XLSX) {
            return given;
        }
        String start = content.sample(SAMPLE).stripLeading();
        if (start.chars().limit(4).anyMatch(c -> c == 0)) {
            throw content.invalid("it is not UTF-8 text. If it is text, name its encoding, such as "
                    + Option.ENCODING.with(start.charAt(0) == 0 ? "utf-16be" : "utf-16le") + ".");
        }
        // Programs name all kinds of text ".xls", so that format is told by the text too.
        if (given != null && given != FileFormat.XLS) {
            return given;
        }
        String ending = ending(content.name());
        boolean isPage = HTML_START.matcher(start).lookingAt()
                || MIME_START.matcher(start).lookingAt()
                || (HTML_PIECE.matcher(start).lookingAt()
                        && HTML_ROW.matcher(start).find())
                || (ending.startsWith("htm") && start.startsWith("<"));
        if (isPage && options.path() == null && !ending.equals("xml")) {
            return FileFormat.HTML;
        }
        if (options.path() == null && EXCEL_XML.matcher(start).lookingAt()) {
            return FileFormat.XLS;
        }
        if (options.path() == null && FLAT_ODS.matcher(start).lookingAt()) {
            return FileFormat.ODS;
        }
        return switch (ending) {
            case "parquet" -> FileFormat.PARQUET;
            case "jsonl", "ndjson" -> FileFormat.JSONL;
            case "json", "geojson" -> FileFormat.JSON;
            case "xml" -> FileFormat.XML;
            case "xlsx", "ods" ->
                throw content.invalid("it is not a workbook, despite its name. If it is text, name its format with "
                        + Option.FORMAT + ".");
            default -> options.delimiter() == null ? byText(start) : FileFormat.CSV;
        };
    }

    /** Whether it is of a format that is no text, and is not read from start to end. */
    static boolean isBinary(Content content) {
        String magic = firstBytes(content);
        return magic.startsWith(ZIP)
                || magic.startsWith(COMPOUND_FILE)
                || PARQUET.matcher(magic).lookingAt();
    }

    static boolean isParquet(InputStream start) throws IOException {
        return PARQUET.matcher(new String(start.readNBytes(5), ISO_8859_1)).lookingAt();
    }

    /** Whether it is a folder or a zip of files, and not itself within one. */
    static boolean isArchive(Content content) {
        return content.isFolder()
                || (!content.isMember()
                        && firstBytes(content).startsWith(ZIP)
                        && workbookFormat(content).isEmpty());
    }

    /** What kind of workbook a zip archive is, if it is one. A damaged one is left to its reader to explain. */
    private static Optional<FileFormat> workbookFormat(Content content) {
        try (ZipFile zip = Archive.zip(content)) {
            if (zip.getEntry("[Content_Types].xml") != null) {
                return Optional.of(FileFormat.XLSX);
            }
            return (zip.getEntry("content.xml") != null || zip.getEntry("encrypted-package") != null)
                            && zip.getEntry("META-INF/manifest.xml") != null
                    ? Optional.of(FileFormat.ODS)
                    : Optional.empty();
        } catch (IOException damaged) {
            return switch (ending(content.name())) {
                case "zip" -> Optional.empty();
                case "ods" -> Optional.of(FileFormat.ODS);
                default -> Optional.of(FileFormat.XLSX);
            };
        }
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
