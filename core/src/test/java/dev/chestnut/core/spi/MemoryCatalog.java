package dev.chestnut.core.spi;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A catalog on the heap. */
public final class MemoryCatalog implements Catalog {
    private final Map<String, Entry> entries = new TreeMap<>();

    @Override
    public synchronized Entry get(String key) {
        return entries.get(key);
    }

    @Override
    public synchronized List<String> keys(String prefix) {
        return entries.keySet().stream().filter(key -> key.startsWith(prefix)).toList();
    }

    @Override
    public synchronized boolean put(String key, long expectedVersion, String value) {
        Entry old = entries.get(key);
        if (expectedVersion != (old == null ? 0 : old.version())) {
            return false;
        }
        entries.put(key, new Entry(expectedVersion + 1, value));
        return true;
    }

    @Override
    public synchronized Map<String, String> putAbsent(Map<String, String> wanted) {
        wanted.forEach((key, value) -> entries.putIfAbsent(key, new Entry(1, value)));
        return Maps.toMap(wanted.keySet(), key -> entries.get(key).value());
    }

    @Override
    public synchronized void removeAll(String prefix) {
        entries.keySet().removeIf(key -> key.startsWith(prefix));
    }
}
