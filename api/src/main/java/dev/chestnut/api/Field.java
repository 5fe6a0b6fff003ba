package dev.chestnut.api;

import java.util.List;

/**
 * One field of a schema.
 *
 * @param label the heading in the file that it came from, or else its name
 * @param allowed the values that it may hold; empty allows any
 */
public record Field(
        String name, FieldType type, String label, String description, boolean required, List<String> allowed) {
    public Field {
        allowed = List.copyOf(allowed);
    }

    /** An optional field with no label of its own. */
    public static Field of(String name, FieldType type) {
        return new Field(name, type, name, "", false, List.of());
    }
}
