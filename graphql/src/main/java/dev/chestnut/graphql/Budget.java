package dev.chestnut.graphql;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.read.MemoryBudget;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The room left in one query's result, which its top-level fields share. It reserves the result's memory. */
final class Budget {
    private static final int SHORT_VALUE = 8;

    private final QueryLimits limits;
    private final MemoryBudget.Reservation memory = MemoryBudget.current();
    private final long reservedBefore = memory.reserved();
    private long bytes;
    private int rows;
    private long values;
    private long characters;

    /** What the result held when its last entry was admitted. */
    private Used admitted = new Used(0, 0, 0);

    private record Used(int rows, long values, long characters) {}

    Budget(QueryLimits limits) {
        this.limits = limits;
    }

    int rowsLeft() {
        return Math.max(limits.rows() - rows, 0);
    }

    /** Makes room for a row or a group, with the rows that were drafted for it, or returns false if there is none. */
    boolean admits(Map<String, @Nullable Object> entry) {
        draft(entry, 1);
        if (!isOverdrawn()) {
            admitted = new Used(rows, values, characters);
            return true;
        }
        if (admitted.rows() == 0) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED, "A single row is over " + describe() + ". Select fewer fields.");
        }
        rows = admitted.rows();
        values = admitted.values();
        characters = admitted.characters();
        return false;
    }

    /**
     * Counts a related row towards the entry that is being made.
     *
     * @param asRows 1 for a row of a list, and 0 for one that only adds values to another
     */
    void draft(Map<String, @Nullable Object> row, int asRows) {
        rows += asRows;
        row.forEach(this::charge);
        if (!isOverdrawn()) {
            long size = Footprint.of(row instanceof ResultRow result ? result.ownValues() : row);
            memory.reserve(size);
            bytes += size;
        }
    }

    /** Whether the entry that is being made can't be admitted, so that no more need be read for it. */
    boolean isOverdrawn() {
        return rows > limits.rows() || values > limits.values() || characters > limits.characters();
    }

    /** Gives back what a field needed only while it was read, such as its sort or its groups. */
    void releaseAllButResult() {
        memory.release(memory.reserved() - reservedBefore - bytes);
    }

    String describe() {
        return String.format(
                Locale.ROOT,
                "the limit on a result (%,d rows, %,d values or %,d characters)",
                limits.rows(),
                limits.values(),
                limits.characters());
    }

    private void charge(Object key, @Nullable Object value) {
        characters += key.toString().length();
        charge(value);
    }

    private void charge(@Nullable Object value) {
        if (value instanceof ResultRow) {
            // It was counted when it was drafted.
            return;
        }
        if (value instanceof Map<?, ?> map) {
            map.forEach(this::charge);
        } else if (value instanceof List<?> list) {
            list.forEach(this::charge);
        } else {
            values++;
            characters += switch (value) {
                case String text -> text.length();
                case BigDecimal number -> number.precision() + Math.abs(number.scale());
                case null, default -> SHORT_VALUE;
            };
        }
    }
}
