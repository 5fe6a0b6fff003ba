package dev.chestnut.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One field of a schema.
 *
 * @param label the heading in the file that it came from, or else its name
 * @param allowed the values that it may hold; empty allows any
 * @param references the schema whose key it holds, if any
 */
public record Field(
        String name,
        FieldType type,
        String label,
        String description,
        boolean required,
        List<String> allowed,
        @Nullable String references) {
    public Field {
        allowed = List.copyOf(allowed);
    }

    /** A field that references nothing. */
    public Field(
            String name, FieldType type, String label, String description, boolean required, List<String> allowed) {
        this(name, type, label, description, required, allowed, null);
    }

    /** An optional field with no label of its own. */
    public static Field of(String name, FieldType type) {
        return new Field(name, type, name, "", false, List.of());
    }
}
