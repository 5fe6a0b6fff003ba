package dev.chestnut.formats.read;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over a file's rows. Every failure is a {@code ChestnutException} that names the file. */
public interface FileRows extends AutoCloseable {
    /** The next row, or null at the end. */
    @Nullable
    RawRow next();

    /** The headings so far, where a blank one is empty. Any row may add more at the end. */
    List<String> headings();

    /** Whether a column that has no value is only an artefact of the format, and so deserves no field. */
    default boolean isFiller(int column) {
        return headings().get(column).isEmpty();
    }

    /** What the user should know about how the file was read. Complete once the last row is read. */
    List<String> warnings();

    @Override
    void close();
}
