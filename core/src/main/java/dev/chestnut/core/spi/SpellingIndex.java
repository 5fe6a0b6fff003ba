package dev.chestnut.core.spi;

import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Stores values under their terms. What has not been flushed may be lost in a crash, and the pipeline then adds it again. */
public interface SpellingIndex extends SpellingReader {

    /** A value and the terms that it is found by. The engine makes the terms, so every profile has the same ones. */
    record Entry(IndexValue value, List<String> terms) {}

    /** Those of the values that are not stored yet. */
    List<IndexValue> missing(TableId table, Collection<IndexValue> values);

    /** Stores values, or leaves them as they are. Searches see them once {@link #flush} has returned, if not sooner. */
    void add(TableId table, List<Entry> entries);

    /** Makes all that was added or removed durable and visible. */
    void flush(TableId table);

    /** Every stored value, in any order. */
    @MustBeClosed
    Stream<IndexValue> values(TableId table);

    long count(TableId table);

    void remove(TableId table, Collection<IndexValue> values);

    /** False if what is stored can't be read back. A store that mends itself need not look. */
    default boolean isIntact(TableId table) {
        return true;
    }

    void drop(TableId table);
}
