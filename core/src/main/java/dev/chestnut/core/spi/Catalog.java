package dev.chestnut.core.spi;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A small, durable map of text, changed by compare-and-set. Any number of engines may share one. */
public interface Catalog {

    /** A value, and a version that starts at 1 and grows with each change. */
    record Entry(long version, String value) {}

    @Nullable
    Entry get(String key);

    /** The keys that start with a prefix, in order. */
    List<String> keys(String prefix);

    /**
     * Stores a value, if the entry is still at the expected version (0 for none). It is durable on return.
     *
     * @return false if another change came first
     */
    boolean put(String key, long expectedVersion, String value);

    /** Stores those of the entries that don't exist, and returns the value that each key now has. Durable on return. */
    Map<String, String> putAbsent(Map<String, String> entries);

    /** Removes the entries whose keys start with a prefix. */
    void removeAll(String prefix);
}
