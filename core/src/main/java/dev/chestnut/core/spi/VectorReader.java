package dev.chestnut.core.spi;

import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.VectorSpace;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds a table's values by meaning. As in {@link SpellingReader}, a value may be held by no row any more. */
public interface VectorReader {
    record Neighbour(IndexValue value, double cosine) {}

    /** The vectors of those values that have one. The index itself also gives those that it has yet to flush. */
    Map<IndexValue, float[]> get(VectorSpace space, Collection<IndexValue> values);

    /**
     * The nearest values, best first. A vector of another size than the stored ones is refused.
     *
     * @param indexes the storage names of the indexes to look in
     */
    List<Neighbour> nearest(VectorSpace space, Set<String> indexes, float[] vector, int limit);
}
