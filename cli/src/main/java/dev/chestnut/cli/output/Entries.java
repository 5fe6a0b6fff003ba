package dev.chestnut.cli.output;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a map that keeps its order and may hold nulls: a row of a table, or a JSON value. */
public final class Entries {
    private final Map<String, @Nullable Object> entries = new LinkedHashMap<>();

    public Entries put(String name, @Nullable Object value) {
        entries.put(name, value);
        return this;
    }

    public Entries putAll(Map<String, ? extends @Nullable Object> more) {
        entries.putAll(more);
        return this;
    }

    public Map<String, @Nullable Object> toMap() {
        return entries;
    }
}
