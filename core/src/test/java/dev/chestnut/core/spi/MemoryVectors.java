package dev.chestnut.core.spi;

import com.google.common.collect.Maps;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.VectorSpace;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Vectors on the heap. A search compares every one. */
final class MemoryVectors extends MemoryValues<VectorSpace, float[]> implements VectorIndex {
    @Override
    Object key(VectorSpace space) {
        return List.of(space.table(), space.number());
    }

    @Override
    public void add(VectorSpace space, List<Entry> entries) {
        if (!entries.isEmpty()) {
            checkSize(space, VectorChecks.sharedDimension(space, entries));
            change(space, all -> entries.forEach(entry -> all.putIfAbsent(entry.value(), entry.vector())));
        }
    }

    @Override
    public Map<IndexValue, float[]> get(VectorSpace space, Collection<IndexValue> values) {
        return new HashMap<>(Maps.filterKeys(stored(space), Set.copyOf(values)::contains));
    }

    @Override
    public List<Neighbour> nearest(VectorSpace space, Set<String> indexes, float[] vector, int limit) {
        float[] unit = VectorChecks.unit(vector);
        checkSize(space, unit.length);
        return stored(space).entrySet().stream()
                .filter(stored -> indexes.contains(stored.getKey().index()))
                .map(stored -> new Neighbour(stored.getKey(), EmbedderContract.cosine(unit, stored.getValue())))
                .sorted(Comparator.comparingDouble(Neighbour::cosine).reversed())
                .limit(limit)
                .toList();
    }

    private void checkSize(VectorSpace space, int size) {
        stored(space).values().stream().limit(1).forEach(first -> VectorChecks.checkSize(space, size, first.length));
    }
}
