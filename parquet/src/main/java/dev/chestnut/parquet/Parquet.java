package dev.chestnut.parquet;

import dev.chestnut.api.Field;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.formats.read.Content;
import dev.chestnut.formats.read.FormatReader;
import dev.chestnut.formats.read.RowSource;
import dev.chestnut.formats.write.FormatWriter;
import dev.chestnut.formats.write.Output;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The service by which loads and exports find this module. */
public final class Parquet implements FormatReader, FormatWriter {
    /** Hardwood announces its decoders on standard error. The logger is held, since its level would go with it. */
    private static final Logger HARDWOOD = Logger.getLogger("dev.hardwood");

    static {
        if (HARDWOOD.getLevel() == null) {
            HARDWOOD.setLevel(Level.SEVERE);
        }
    }

    @Override
    public boolean reads(FileFormat format) {
        return format == FileFormat.PARQUET;
    }

    @Override
    public RowSource open(Content content, FileFormat format, ReadOptions options) {
        return new ParquetSource(content);
    }

    @Override
    public boolean writes(FileFormat format) {
        return format == FileFormat.PARQUET;
    }

    @Override
    public Output open(List<Field> fields, OutputStream out) throws IOException {
        return new ParquetOutput(fields, out);
    }
}
