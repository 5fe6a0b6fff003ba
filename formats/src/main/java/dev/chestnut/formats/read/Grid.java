package dev.chestnut.formats.read;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines of a CSV file or a worksheet, before any is known to be the header. */
public interface Grid extends AutoCloseable {
    /** The next line, blank or not, or null at the end. */
    @Nullable
    RawRow next();

    /** Whether each line says how many cells it has, so that a wrong count shows cells in the wrong columns. */
    default boolean countsCells() {
        return false;
    }

    /** The cells that are merged, in the order of their first lines. */
    default List<Merge> merges() {
        return List.of();
    }

    default List<String> warnings() {
        return List.of();
    }

    @Override
    void close();
}
