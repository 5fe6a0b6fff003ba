package dev.chestnut.core.read;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterators;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.VectorSpace;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Counts the spelled values that have no vector and want none. No store keeps that number, so every value is read. */
final class UnembeddedIdentifiers {
    /** So few values are quick enough to read whenever the count is asked for. */
    static final int FEW_VALUES = 10_000;

    /** A larger table is read again once its number of values has changed by this share. */
    private static final double DRIFT = 0.02;

    private static final int VALUES_AT_ONCE = 2048;
    private static final int SPACES_REMEMBERED = 1000;

    private final Ports ports;
    private final Cache<VectorSpace, Count> counts =
            CacheBuilder.newBuilder().maximumSize(SPACES_REMEMBERED).build();

    private record Count(long spelled, long bare) {}

    UnembeddedIdentifiers(Ports ports) {
        this.ports = ports;
    }

    /** @param spelled how many values the table's spelling index has */
    long count(VectorSpace space, long spelled) {
        Count known = counts.getIfPresent(space);
        if (known == null || spelled <= FEW_VALUES || Math.abs(spelled - known.spelled()) > DRIFT * spelled) {
            known = new Count(spelled, read(space));
            counts.put(space, known);
        }
        return known.bare();
    }

    private long read(VectorSpace space) {
        long bare = 0;
        try (Stream<IndexValue> values = ports.spelling().values(space.table())) {
            Iterator<List<IndexValue>> batches = Iterators.partition(
                    Iterators.filter(values.iterator(), value -> !value.wantsVector()), VALUES_AT_ONCE);
            while (batches.hasNext()) {
                bare += ports.vectors().missing(space, batches.next()).size();
            }
        }
        return bare;
    }
}
