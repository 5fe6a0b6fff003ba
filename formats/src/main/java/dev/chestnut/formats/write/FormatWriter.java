package dev.chestnut.formats.write;

import dev.chestnut.api.Field;
import dev.chestnut.api.FileFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes a format whose libraries are too heavy for every program to carry. An optional module provides it as a service. */
public interface FormatWriter {
    boolean writes(FileFormat format);

    /** Starts a file whose columns have the fields' names. */
    Output open(List<Field> fields, OutputStream out) throws IOException;
}
