package dev.chestnut.formats.read;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.ReadOptions;
import java.io.IOException;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** A file whose format is settled, and whose rows can be read any number of times, one pass after another. */
public final class DataFile implements AutoCloseable {
    /** The application that an exported workbook names, by which its cells are known to be exact. */
    public static final String EXPORTING_APPLICATION = "Chestnut";

    private final Content content;
    private final ReadOptions options;
    private final FileFormat format;
    private final Source source;

    /** Whether the footer was an earlier file's, and so is skipped only if this one has one too. */
    private final boolean footerIsAssumed;

    /** Starts passes over one file, having worked out once where its rows are. */
    interface Source {
        RowReader open() throws IOException;

        /** Whether a decimal comma is likely from the way that the file is written. */
        default boolean suggestsDecimalComma() {
            return false;
        }
    }

    private DataFile(Content content, FileFormat format, ReadOptions options, boolean footerIsAssumed) {
        this.footerIsAssumed = footerIsAssumed;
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
        return open(input, options, ReadOptions.DEFAULTS, file -> 0);
    }

    /**
     * Opens a file, with the options of earlier loads wherever none is given. A file that is laid out otherwise, such
     * as an export of the table, is read without them.
     *
     * @param fit how well a reading of the file fits the table
     */
    public static DataFile open(Input input, ReadOptions options, ReadOptions earlier, ToDoubleFunction<DataFile> fit) {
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
            boolean isWorkbook = FormatDetector.isWorkbook(content, options);
            if (isWorkbook && content.isGzipped()) {
                try (Content packed = content) {
                    content = packed.unpack();
                }
            }
            String encoding = earlier.encoding();
            boolean inEarlierEncoding =
                    !isWorkbook && options.encoding() == null && encoding != null && content.fallBackOn(encoding);
            ReadOptions given =
                    inEarlierEncoding ? options.toBuilder().encoding(encoding).build() : options;
            return choose(content, given, earlier, fit);
        } catch (RuntimeException e) {
            content.close();
            throw e;
        }
    }

    private static DataFile choose(
            Content content, ReadOptions given, ReadOptions earlier, ToDoubleFunction<DataFile> fit) {
        ReadOptions same = LastingOptions.merge(given, earlier).toBuilder()
                .encoding(given.encoding())
                .build();
        ReadOptions plain = given.toBuilder().nulls(same.nulls()).build();
        Function<ReadOptions, DataFile> open = options -> new DataFile(
                content, FormatDetector.detect(content, options), options, options.skipFooter() != given.skipFooter());
        boolean asBefore = !LastingOptions.differInLayout(same, plain)
                || fit(() -> open.apply(same), fit) >= Math.max(0, fit(() -> open.apply(plain), fit));
        return open.apply(asBefore ? same : plain);
    }

    /** Less than zero if the file can't be read that way at all. */
    private static double fit(Supplier<DataFile> reading, ToDoubleFunction<DataFile> fit) {
        try {
            return fit.applyAsDouble(reading.get());
        } catch (ChestnutException unreadable) {
            return -1;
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
        return rows(Set.of());
    }

    /** Starts a pass for a caller who leaves out the totals on these lines, and so needs no warning of them. */
    public RowReader rows(Set<Long> totals) {
        try {
            return new CleanRows(source.open(), options, hasHeader(), footerIsAssumed, totals);
        } catch (IOException e) {
            throw content.unreadable(e, 1);
        }
    }

    /** The options that it is read with, those of earlier loads included. */
    public ReadOptions options() {
        return options;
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
