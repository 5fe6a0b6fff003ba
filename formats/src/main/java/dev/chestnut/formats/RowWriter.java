package dev.chestnut.formats;

import com.google.common.base.Throwables;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.FileFormat;
import dev.chestnut.formats.write.CsvOutput;
import dev.chestnut.formats.write.JsonOutput;
import dev.chestnut.formats.write.Output;
import dev.chestnut.formats.write.WorkbookOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows to a stream as a file, one at a time. CSV and XLSX are headed by the fields' labels; JSON uses names. */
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
                case XLSX -> new WorkbookOutput(out);
                case XML ->
                    throw new ChestnutException(
                            ErrorCode.INVALID_REQUEST,
                            "XML is not written. Choose CSV, TSV, JSON, JSON Lines or XLSX.");
            };
            if (format != FileFormat.JSON && format != FileFormat.JSONL) {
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
