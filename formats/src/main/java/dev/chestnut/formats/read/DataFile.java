package dev.chestnut.formats.read;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.ReadOptions;
import java.io.IOException;
import java.util.Objects;

/** A file whose format is settled, and whose rows can be read any number of times, one pass after another. */
public final class DataFile implements AutoCloseable {
    /** The application that an exported workbook names, by which its cells are known to be exact. */
    public static final String EXPORTING_APPLICATION = "Chestnut";

    private final Content content;
    private final ReadOptions options;
    private final FileFormat format;
    private final Source source;

    /** Starts passes over one file, having worked out once where its rows are. */
    interface Source {
        RowReader open() throws IOException;

        /** Whether a decimal comma is likely from the way that the file is written. */
        default boolean suggestsDecimalComma() {
            return false;
        }
    }

    private DataFile(Content content, FileFormat format, ReadOptions options) {
        this.content = content;
        this.options = options;
        this.format = format;
        refuseUnusedOptions();
        this.source = switch (format) {
            case CSV, TSV -> new CsvSource(content, format, options);
            case JSON, JSONL -> new JsonSource(content, format, options.path());
            case XML -> new XmlSource(content, options.path());
            case XLSX -> new WorkbookSource(content, options);
        };
    }

    /** Opens a file. One that can be read only once is first copied to a temporary file. */
    public static DataFile open(Input input, ReadOptions options) {
        checkRange("--skip-rows", Objects.requireNonNullElse(options.skipRows(), 0), 0, Integer.MAX_VALUE);
        checkRange("--header-rows", options.headerRows(), 1, Limits.MARGIN_ROWS);
        checkRange("--skip-footer", options.skipFooter(), 0, Limits.MARGIN_ROWS);
        Character decimal = options.decimal();
        if (decimal != null && decimal != '.' && decimal != ',') {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "--decimal takes a point or a comma.");
        }
        Content content = Content.of(input, options.encoding());
        try {
            if (content.isGzipped()) {
                content.probePacking();
            }
            FileFormat format = FormatDetector.detect(content, options);
            if (format == FileFormat.XLSX && content.isGzipped()) {
                try (Content packed = content) {
                    content = packed.unpack();
                }
            }
            return new DataFile(content, format, options);
        } catch (RuntimeException e) {
            content.close();
            throw e;
        }
    }

    private static void checkRange(String option, int value, int least, int most) {
        if (value < least || value > most) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST, option + " takes a number from " + least + " to " + most + ".");
        }
    }

    private void refuseUnusedOptions() {
        if (options.sheet() != null && format != FileFormat.XLSX) {
            throw unused("--sheet");
        }
        if (options.path() != null && hasHeader()) {
            throw unused("--path");
        }
        if (options.skipRows() != null && options.skipRows() != 0 && !hasHeader()) {
            throw unused("--skip-rows");
        }
    }

    private ChestnutException unused(String option) {
        return new ChestnutException(
                ErrorCode.INVALID_REQUEST, name() + " is " + format + ", for which " + option + " has no meaning.");
    }

    private boolean hasHeader() {
        return format == FileFormat.CSV || format == FileFormat.TSV || format == FileFormat.XLSX;
    }

    /** Starts a pass. Cells come in NFC, and null where the options say that they mean no value. */
    public RowReader rows() {
        try {
            return new CleanRows(source.open(), options, hasHeader());
        } catch (IOException e) {
            throw content.unreadable(e, 1);
        }
    }

    public String name() {
        return content.name();
    }

    /** Whether its headings are keys for programs, as in JSON, rather than labels for people. */
    public boolean hasKeysForHeadings() {
        return !hasHeader();
    }

    /** Whether its columns are known only by their places. */
    public boolean isPositional() {
        return hasHeader() && options.noHeader();
    }

    public boolean suggestsDecimalComma() {
        return source.suggestsDecimalComma();
    }

    /** Its size on disk, in bytes. */
    public long size() {
        return content.size();
    }

    /** How many of those bytes the current pass has read. */
    public long position() {
        return content.position();
    }

    /** Whether it was written to, replaced or removed since it was opened. */
    public boolean hasChanged() {
        return content.hasChanged();
    }

    @Override
    public void close() {
        content.close();
    }
}
