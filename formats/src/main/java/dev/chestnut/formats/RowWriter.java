package dev.chestnut.formats;

import com.google.common.base.Throwables;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.FileFormat;
import dev.chestnut.formats.write.CsvOutput;
import dev.chestnut.formats.write.FormatWriter;
import dev.chestnut.formats.write.JsonOutput;
import dev.chestnut.formats.write.Output;
import dev.chestnut.formats.write.WorkbookOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Writes rows to a stream as a file, one at a time. CSV and XLSX are headed by the fields' labels; the others use names. */
public final class RowWriter {
    private final Output output;

    private RowWriter(Output output) {
        this.output = output;
    }

    /** Starts a file. {@code raw} turns the {@link dev.chestnut.formats.read.FormulaGuard} off. The stream is never closed. */
    public static RowWriter open(FileFormat format, List<Field> fields, boolean raw, OutputStream out) {
        try {
            Output output = switch (format) {
                case CSV, TSV -> new CsvOutput(out, format == FileFormat.CSV ? ',' : '\t', raw);
                case JSON, JSONL ->
                    new JsonOutput(out, fields.stream().map(Field::name).toList(), format == FileFormat.JSONL);
                case XLSX -> new WorkbookOutput(out, "Sheet1");
                case PARQUET, XML, XLS, ODS, HTML -> optional(format).open(fields, out);
            };
            if (format == FileFormat.CSV || format == FileFormat.TSV || format == FileFormat.XLSX) {
                // A blank line would not be read back as a header.
                boolean unlabelled =
                        fields.stream().allMatch(field -> field.label().isEmpty());
                output.write(fields.stream()
                        .map(unlabelled ? Field::name : Field::label)
                        .toList());
            }
            return new RowWriter(output);
        } catch (IOException | UncheckedIOException e) {
            throw unwritable(e);
        }
    }

    /** Fails as {@link #open} would, so that no long work comes first. */
    public static void requireWritten(FileFormat format) {
        switch (format) {
            case CSV, TSV, JSON, JSONL, XLSX -> {}
            case PARQUET, XML, XLS, ODS, HTML -> optional(format);
        }
    }

    private static FormatWriter optional(FileFormat format) {
        return ServiceLoader.load(FormatWriter.class, FormatWriter.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .filter(writer -> writer.writes(format))
                .findFirst()
                .orElseThrow(() -> new ChestnutException(
                        ErrorCode.INVALID_REQUEST,
                        format == FileFormat.PARQUET
                                ? "To write Parquet, add dev.chestnut:chestnut-parquet to the program's dependencies."
                                : format + " is not written. Choose CSV, TSV, JSON, JSON Lines, XLSX or Parquet."));
    }

    /** Starts a workbook of several sheets, at its first. */
    public static RowWriter openWorkbook(String sheet, List<String> headings, OutputStream out) {
        RowWriter writer = new RowWriter(new WorkbookOutput(out, sheet));
        writer.write(headings);
        return writer;
    }

    /** Ends a workbook's present sheet, and starts another. */
    public void nextSheet(String sheet, List<String> headings, boolean withFilters) {
        try {
            ((WorkbookOutput) output).nextSheet(sheet, withFilters);
            output.write(headings);
        } catch (IOException | UncheckedIOException e) {
            throw unwritable(e);
        }
    }

    /** Writes a row with a cell for each field: null, any {@code Number}, or a parsed value (see {@link dev.chestnut.core.schema.Values}). */
    public void write(List<? extends @Nullable Object> cells) {
        try {
            output.write(cells);
        } catch (IOException | UncheckedIOException e) {
            throw unwritable(e);
        }
    }

    /** Ends the file and flushes the stream. */
    public void finish() {
        try {
            output.finish();
        } catch (IOException | UncheckedIOException e) {
            throw unwritable(e);
        }
    }

    private static ChestnutException unwritable(Exception e) {
        return new ChestnutException(
                ErrorCode.UNAVAILABLE,
                "Cannot write the rows: " + Throwables.getRootCause(e).getMessage(),
                e);
    }
}
