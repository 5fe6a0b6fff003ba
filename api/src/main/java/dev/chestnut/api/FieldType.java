package dev.chestnut.api;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The types that a field can have. */
public enum FieldType {
    STRING,
    /** A whole number of 32 bits. */
    INTEGER,
    /** A whole number of any size. */
    LONG,
    /** A decimal number, whose digits are kept exactly. */
    FLOAT,
    BOOLEAN,
    DATE,
    TIMESTAMP,
    TIME,
    UUID;

    /** The name in a schema's JSON. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Optional<FieldType> byId(String id) {
        return Arrays.stream(values())
                .filter(type -> type.id().equalsIgnoreCase(id))
                .findFirst();
    }
}
