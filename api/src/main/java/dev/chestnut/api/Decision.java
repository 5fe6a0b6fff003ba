package dev.chestnut.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A person's answer: an input is, or is not, a stored row; or two stored rows are, or are not, one thing. It has either
 * {@code input} or {@code other}.
 *
 * @param id what undoes it. It comes from the input and the rows, and is ignored in a put
 * @param input by the table's field names. It stands for any input that has these cells, whatever their case or spacing
 * @param row its key, beside which other fields are ignored. In a table without a key, enough cells to tell it from the rest
 * @param other a second stored row, given as {@code row} is
 * @param by who decided. A server fills in the name of the caller's key
 * @param at an ISO 8601 instant, by default that of the put
 * @param gone whether a row or a field that it names is no longer there. Only then does a put accept a missing row
 */
public record Decision(
        @Nullable String id,
        @Nullable Map<String, ?> input,
        Map<String, ?> row,
        @Nullable Map<String, ?> other,
        boolean same,
        @Nullable String by,
        @Nullable String at,
        boolean gone) {

    public static Decision ofInput(Map<String, ?> input, Map<String, ?> row, boolean same) {
        return new Decision(null, input, row, null, same, null, null, false);
    }

    public static Decision ofRows(Map<String, ?> row, Map<String, ?> other, boolean same) {
        return new Decision(null, null, row, other, same, null, null, false);
    }

    /** The same decision, with this author unless it has one. */
    public Decision orBy(@Nullable String author) {
        return by != null ? this : new Decision(id, input, row, other, same, author, at, gone);
    }
}
