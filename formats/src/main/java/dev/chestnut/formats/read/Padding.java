package dev.chestnut.formats.read;

import com.google.common.base.CharMatcher;
import org.jspecify.annotations.Nullable;

/** The spaces around a cell. */
public final class Padding {
    /** No-break and other spaces too, and the byte-order marks that joining files leaves behind. */
    private static final CharMatcher SPACES = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));

    private Padding() {}

    public static String strip(String cell) {
        boolean bare = cell.isEmpty() || (isInk(cell.charAt(0)) && isInk(cell.charAt(cell.length() - 1)));
        return bare ? cell : SPACES.trimFrom(cell);
    }

    /** A cell without the spaces around it, or null if that leaves nothing. */
    static @Nullable String stripToNull(String cell) {
        String stripped = strip(cell);
        return stripped.isEmpty() ? null : stripped;
    }

    private static boolean isInk(char c) {
        return c > ' ' && c < '\u0080';
    }
}
