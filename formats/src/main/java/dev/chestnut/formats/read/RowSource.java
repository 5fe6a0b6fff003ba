package dev.chestnut.formats.read;

import java.io.IOException;
import java.util.Optional;

/** Rows that can be read any number of times, one pass after another, and what their format declares of them. */
public interface RowSource {
    FileRows open() throws IOException;

    /** The columns and the key, if the format states them. */
    default Optional<DeclaredSchema> declared() {
        return Optional.empty();
    }

    /** Whether the rows are a sheet's, under a header that was written for people and perhaps above a footer. */
    default boolean hasHeader() {
        return false;
    }

    /** Whether a decimal comma is likely from the way that the file is written. */
    default boolean suggestsDecimalComma() {
        return false;
    }
}
