package dev.chestnut.formats.read;

import com.google.common.base.CharMatcher;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines of a CSV file or a worksheet, before any is known to be the header. */
interface Grid extends AutoCloseable {
    /** No-break and other spaces too, and the byte-order marks that joining files leaves behind. */
    CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));

    /** The next line, blank or not, or null at the end. */
    @Nullable
    RawRow next();

    /** Whether each line says how many cells it has, so that a wrong count shows cells in the wrong columns. */
    boolean countsCells();

    List<String> warnings();

    @Override
    void close();

    /** A cell without the spaces around it, or null if that leaves nothing. */
    static @Nullable String trim(String cell) {
        String trimmed = PADDING.trimFrom(cell);
        return trimmed.isEmpty() ? null : trimmed;
    }
}
