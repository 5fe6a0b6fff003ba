package dev.chestnut.formats.read;

import dev.chestnut.api.FileFormat;
import dev.chestnut.api.ReadOptions;

/** Reads formats whose libraries are too heavy for every program to carry. An optional module provides it as a service. */
public interface FormatReader {
    boolean reads(FileFormat format);

    RowSource open(Content content, FileFormat format, ReadOptions options);
}
