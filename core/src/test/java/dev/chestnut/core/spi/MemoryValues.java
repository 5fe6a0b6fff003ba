package dev.chestnut.core.spi;

import dev.chestnut.core.table.IndexValue;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** For each owner, a set of values with something stored for each: all that spelling and vectors have in common. */
abstract class MemoryValues<K, V> {
    /** A write replaces an owner's map and never changes it, so a copy of this one holds a state. */
    final Map<Object, Map<IndexValue, V>> sets = new ConcurrentHashMap<>();

    /** What identifies an owner. */
    abstract Object key(K owner);

    final Map<IndexValue, V> stored(K owner) {
        return sets.getOrDefault(key(owner), Map.of());
    }

    final synchronized void change(K owner, Consumer<Map<IndexValue, V>> change) {
        Map<IndexValue, V> copy = new LinkedHashMap<>(stored(owner));
        change.accept(copy);
        sets.put(key(owner), copy);
    }

    public List<IndexValue> missing(K owner, Collection<IndexValue> values) {
        return values.stream()
                .filter(value -> !stored(owner).containsKey(value))
                .toList();
    }

    public void flush(K owner) {}

    public Stream<IndexValue> values(K owner) {
        return stored(owner).keySet().stream();
    }

    public long count(K owner) {
        return stored(owner).size();
    }

    public void remove(K owner, Collection<IndexValue> values) {
        change(owner, all -> values.forEach(all::remove));
    }

    public void drop(K owner) {
        change(owner, Map::clear);
    }
}
