package dev.chestnut.core.port;

import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.VectorSpace;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds a table's values by meaning. As in {@link SpellingIndex}, a value may be held by no row any more. */
public interface VectorIndex {

    /** A value and its vector, of length 1. */
    record Entry(IndexValue value, float[] vector) {}

    record Neighbour(IndexValue value, double cosine) {}

    /** Those of the values that have no vector yet. */
    List<IndexValue> missing(VectorSpace space, Collection<IndexValue> values);

    /** The vectors of those values that have one, flushed or not. */
    Map<IndexValue, float[]> get(VectorSpace space, Collection<IndexValue> values);

    /**
     * Stores vectors. The first fixes the space's dimension, and one of another size is refused. Searches see them once
     * {@link #flush} has returned, if not sooner.
     */
    void add(VectorSpace space, List<Entry> entries);

    /** Makes all that was added or removed durable and visible. */
    void flush(VectorSpace space);

    /**
     * The nearest values, best first. A vector of another size than the stored ones is refused.
     *
     * @param indexes the storage names of the indexes to look in
     */
    List<Neighbour> nearest(VectorSpace space, Set<String> indexes, float[] vector, int limit);

    /** Every value that has a vector, in any order. */
    @MustBeClosed
    Stream<IndexValue> values(VectorSpace space);

    long count(VectorSpace space);

    void remove(VectorSpace space, Collection<IndexValue> values);

    /** False if what is stored can't be read back. A store that mends itself need not look. */
    default boolean isIntact(VectorSpace space) {
        return true;
    }

    void drop(VectorSpace space);
}
