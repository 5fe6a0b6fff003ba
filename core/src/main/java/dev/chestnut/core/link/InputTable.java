package dev.chestnut.core.link;

import dev.chestnut.api.FieldType;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows to match, from a file or from a request. */
public interface InputTable {
    /** A distinct name for each column, as a user would give it. */
    List<String> columns();

    /** The place of the column that a user named. Fails with the nearest name if there is none. */
    int find(String column);

    /** Reads the rows, as often as need be. Each has a cell for each column: NFC text, or null. */
    void forEach(Consumer<List<@Nullable String>> action);

    /** The type that a load would give a column. */
    FieldType type(int column);

    /** A cell as it would be stored in a field of the type, or null if it doesn't fit. */
    @Nullable
    String stored(int column, String cell, FieldType type);
}
