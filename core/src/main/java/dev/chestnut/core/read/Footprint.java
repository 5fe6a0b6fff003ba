package dev.chestnut.core.read;

import dev.chestnut.core.schema.Timestamp;
import dev.chestnut.core.table.Row;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates how many bytes of heap a value takes, for a {@link MemoryBudget}. */
public final class Footprint {
    private static final int OBJECT = 24;
    private static final int STRING = 44;
    private static final int REFERENCE = 4;
    private static final int MAP = 72;
    private static final int MAP_ENTRY = 48;

    private Footprint() {}

    /** Of a row, a parsed value, or maps and lists of those. A map's keys are taken to be shared, and cost nothing. */
    public static long of(@Nullable Object value) {
        return switch (value) {
            case null -> 0;
            case String text -> STRING + (isLatin1(text) ? 1L : 2L) * text.length();
            case BigDecimal number -> STRING + number.precision();
            case Timestamp time -> 4 * OBJECT;
            case Row row -> OBJECT + of(row.id()) + of(row.cells());
            case Map<?, ?> map -> {
                // A row's cells have no entry set until one is asked for.
                long[] bytes = {MAP};
                map.forEach((key, item) -> bytes[0] += MAP_ENTRY + of(item));
                yield bytes[0];
            }
            case Collection<?> items -> {
                long bytes = 2 * OBJECT;
                for (Object item : items) {
                    bytes += REFERENCE + of(item);
                }
                yield bytes;
            }
            default -> OBJECT;
        };
    }

    /** Java keeps such text in one byte a character. */
    private static boolean isLatin1(String text) {
        int bits = 0;
        for (int i = 0; i < text.length(); i++) {
            bits |= text.charAt(i);
        }
        return bits <= 0xFF;
    }
}
