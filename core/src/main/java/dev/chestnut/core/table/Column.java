package dev.chestnut.core.table;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Values;
import org.jspecify.annotations.Nullable;

/**
 * A field, and the name that its cells are stored under.
 *
 * @param storage never changed and never reused, so a rename touches no row and a re-added name revives nothing
 */
public record Column(Field field, String storage) {
    public String name() {
        return field.name();
    }

    public FieldType type() {
        return field.type();
    }

    /** Queries put columns in sets, and a field has many parts to hash. */
    @Override
    public int hashCode() {
        return storage.hashCode();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Column that && storage.equals(that.storage) && field.equals(that.field);
    }

    /** The row's parsed value (see {@link Values}), or null where it has none or its text no longer fits the type. */
    public @Nullable Object value(Row row) {
        String text = row.cells().get(storage);
        return text == null ? null : Values.parse(type(), text);
    }

    /** The row's value as the API returns it. */
    public @Nullable Object present(Row row) {
        Object value = value(row);
        return value == null ? null : Values.present(type(), value);
    }

    /** Whether the row holds text here that was stored under another type and doesn't fit this one. */
    public boolean misfits(Row row) {
        return row.cells().containsKey(storage) && value(row) == null;
    }
}
