package dev.chestnut.core.query;

import dev.chestnut.core.read.TextColumn;
import dev.chestnut.core.table.Row;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One attribute of every row of a table. Each of its texts is parsed, tested and ranked once.
 *
 * @param storage of the field that it is read from
 * @param values the parsed value of each text, or null where the text doesn't fit the type
 */
record ValueColumn(TextColumn texts, String storage, List<? extends @Nullable Object> values) {
    private static final byte UNTESTED = 0;
    private static final byte PASSES = 1;
    private static final byte FAILS = 2;

    @Nullable
    Object value(int row) {
        int code = texts.code(row);
        return code == TextColumn.ABSENT ? null : values.get(code);
    }

    /** A row with only this cell. */
    Row row(int row, String id) {
        String text = texts.text(row);
        return new Row(id, text == null ? Map.of() : Map.of(storage, text), "");
    }

    /** The rows that have a value which passes. It tests only the values that it meets, so a page costs little. */
    IntPredicate where(Predicate<Object> accepts) {
        byte[] verdicts = new byte[values.size()];
        return row -> {
            int code = texts.code(row);
            if (code == TextColumn.ABSENT) {
                return false;
            }
            if (verdicts[code] == UNTESTED) {
                Object value = values.get(code);
                verdicts[code] = value != null && accepts.test(value) ? PASSES : FAILS;
            }
            return verdicts[code] == PASSES;
        };
    }

    /** The rows by their values. Those with equal values stay in the order given. */
    int[] sort(int[] rows, boolean descending) {
        @Nullable Object[] all = values.toArray();
        Integer[] codes = new Integer[all.length];
        Arrays.setAll(codes, code -> code);
        Arrays.parallelSort(codes, (left, right) -> Order.compareValues(all[left], all[right], descending));
        int[] ranks = new int[codes.length];
        for (int i = 0; i < codes.length; i++) {
            Object value = all[codes[i]];
            boolean tied = i > 0 && Order.compareValues(all[codes[i - 1]], value, descending) == 0;
            ranks[codes[i]] = value == null ? Integer.MAX_VALUE : tied ? ranks[codes[i - 1]] : i;
        }
        // A rank above a place makes one number to sort by.
        long[] keys = new long[rows.length];
        for (int place = 0; place < rows.length; place++) {
            int code = texts.code(rows[place]);
            keys[place] = ((long) (code == TextColumn.ABSENT ? Integer.MAX_VALUE : ranks[code]) << 32) | place;
        }
        Arrays.parallelSort(keys);
        return Arrays.stream(keys).mapToInt(key -> rows[(int) key]).toArray();
    }
}
