package dev.chestnut.core.query;

import dev.chestnut.core.read.Footprint;
import java.math.BigDecimal;
import java.util.AbstractList;
import java.util.Map;
import java.util.RandomAccess;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Many numbers or nulls in two arrays, in a fifth of the memory of as many objects. It never changes. */
final class PackedNumbers extends AbstractList<@Nullable Object> implements RandomAccess {
    private static final int MOST_DIGITS = 18;

    /** The scale at the place of a null, or of a number that is too long to pack. */
    private static final byte UNPACKED = Byte.MIN_VALUE;

    private final long[] digits;
    private final byte[] scales;
    private final Map<Integer, BigDecimal> others = new ConcurrentHashMap<>();

    /** @param numberAt is called on all cores */
    PackedNumbers(int size, IntFunction<@Nullable BigDecimal> numberAt) {
        digits = new long[size];
        scales = new byte[size];
        IntStream.range(0, size).parallel().forEach(place -> pack(place, numberAt.apply(place)));
    }

    private void pack(int place, @Nullable BigDecimal number) {
        if (number != null && number.precision() <= MOST_DIGITS && Math.abs(number.scale()) <= Byte.MAX_VALUE) {
            digits[place] = number.scaleByPowerOfTen(number.scale()).longValue();
            scales[place] = (byte) number.scale();
            return;
        }
        scales[place] = UNPACKED;
        if (number != null) {
            others.put(place, number);
        }
    }

    @Override
    public @Nullable BigDecimal get(int place) {
        return scales[place] == UNPACKED ? others.get(place) : BigDecimal.valueOf(digits[place], scales[place]);
    }

    @Override
    public int size() {
        return digits.length;
    }

    long bytes() {
        return (Long.BYTES + 1L) * digits.length + Footprint.of(others);
    }
}
