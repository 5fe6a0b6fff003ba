package dev.chestnut.core.query;

import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Row;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A text attribute under {@code ignore_case}. No index holds its values, so the planner passes over it. */
record Caseless(Attribute exact) implements Attribute {
    /** Going through capitals makes "ß" equal "ss". A sigma has one form here, wherever in a word it stands. */
    static String fold(String text) {
        String lower = text.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
        return Values.nfc(lower.replace('ς', 'σ'));
    }

    @Override
    public String label() {
        return exact.label();
    }

    @Override
    public FieldType type() {
        return exact.type();
    }

    @Override
    public @Nullable Object value(Row row) {
        return exact.value(row) instanceof String text ? fold(text) : null;
    }
}
