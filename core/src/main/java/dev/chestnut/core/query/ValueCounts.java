package dev.chestnut.core.query;

import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.schema.Values;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** How often each value of a field occurs in one group. Its memory grows with the distinct values, not with the rows. */
final class ValueCounts {
    private static final int BYTES_PER_ENTRY = 72;
    private static final BigDecimal HALF = new BigDecimal("0.5");

    private final Map<Object, long[]> counts = new HashMap<>(2);
    private long total;

    /** Counts a value, and returns how many more bytes that takes. */
    long add(Object value) {
        Object identity = value instanceof BigDecimal number ? number.stripTrailingZeros() : Values.identity(value);
        total++;
        return counts.computeIfAbsent(identity, unseen -> new long[1])[0]++ == 0
                ? BYTES_PER_ENTRY + Footprint.of(identity)
                : 0;
    }

    int distinct() {
        return counts.size();
    }

    /** The middle number, or exactly halfway between the two in the middle. There must be one. */
    BigDecimal median() {
        BigDecimal sum = BigDecimal.ZERO;
        long before = 0;
        for (Object number : counts.keySet().stream().sorted(Values::compare).toList()) {
            long after = before + Objects.requireNonNull(counts.get(number))[0];
            for (long middle : new long[] {(total - 1) / 2, total / 2}) {
                if (before <= middle && middle < after) {
                    sum = sum.add((BigDecimal) number);
                }
            }
            before = after;
        }
        BigDecimal median = sum.multiply(HALF).stripTrailingZeros();
        return median.setScale(Math.max(median.scale(), 0));
    }
}
