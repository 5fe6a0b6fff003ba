package dev.chestnut.graphql;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The room left in one query's result, which its top-level fields share. */
final class Budget {
    private static final int SHORT_VALUE = 8;

    private final QueryLimits limits;
    private int rows;
    private long values;
    private long characters;

    Budget(QueryLimits limits) {
        this.limits = limits;
    }

    int rowsLeft() {
        return Math.max(limits.rows() - rows, 0);
    }

    /** Makes room for a row or a group, or returns false if there is none. */
    boolean admits(Map<String, @Nullable Object> entry) {
        long valuesBefore = values;
        long charactersBefore = characters;
        charge(entry);
        if (++rows <= limits.rows() && values <= limits.values() && characters <= limits.characters()) {
            return true;
        }
        if (valuesBefore == 0 && rows == 1) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED, "A single row is over " + describe() + ". Select fewer fields.");
        }
        rows--;
        values = valuesBefore;
        characters = charactersBefore;
        return false;
    }

    String describe() {
        return String.format(
                Locale.ROOT,
                "the limit on a result (%,d rows, %,d values or %,d characters)",
                limits.rows(),
                limits.values(),
                limits.characters());
    }

    private void charge(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, inner) -> {
                characters += key.toString().length();
                charge(inner);
            });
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
