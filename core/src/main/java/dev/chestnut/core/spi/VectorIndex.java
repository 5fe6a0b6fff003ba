package dev.chestnut.core.spi;

import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.VectorSpace;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Stores the vectors of values. What has not been flushed may be lost in a crash, and the pipeline then adds it again. */
public interface VectorIndex extends VectorReader {

    /** A value and its vector, of length 1. */
    record Entry(IndexValue value, float[] vector) {}

    /** Those of the values that have no vector yet. */
    List<IndexValue> missing(VectorSpace space, Collection<IndexValue> values);

    /**
     * Stores vectors. The first fixes the space's dimension, and one of another size is refused. Searches see them once
     * {@link #flush} has returned, if not sooner.
     */
    void add(VectorSpace space, List<Entry> entries);

    /** Makes all that was added or removed durable and visible. */
    void flush(VectorSpace space);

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
