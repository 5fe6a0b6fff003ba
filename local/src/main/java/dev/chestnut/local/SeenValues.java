package dev.chestnut.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.chestnut.core.table.IndexValue;

/** Remembers values by their hashes, in at most 16 MB. Once that is full, further values count as new every time. */
final class SeenValues {
    private static final int FIRST_SLOTS = 64;
    private static final int MOST_VALUES = 1 << 20;

    /** At least half of them are empty, which is zero. */
    private long[] slots = new long[FIRST_SLOTS];

    private int size;

    /** Says whether the value is new. */
    boolean add(IndexValue value) {
        long hash = hash(value);
        int at = placeOf(hash);
        if (slots[at] == hash) {
            return false;
        }
        if (size < MOST_VALUES) {
            slots[at] = hash;
            if (2 * ++size > slots.length) {
                grow();
            }
        }
        return true;
    }

    private void grow() {
        long[] smaller = slots;
        slots = new long[2 * smaller.length];
        for (long hash : smaller) {
            if (hash != 0) {
                slots[placeOf(hash)] = hash;
            }
        }
    }

    /** Where the hash is, or would go. */
    private int placeOf(long hash) {
        int mask = slots.length - 1;
        int at = (int) hash & mask;
        while (slots[at] != 0 && slots[at] != hash) {
            at = (at + 1) & mask;
        }
        return at;
    }

    private static long hash(IndexValue value) {
        long hash = value.index().hashCode();
        for (String part : value.parts()) {
            hash = hash * 0x9E3779B97F4A7C15L
                    + Hashing.farmHashFingerprint64()
                            .hashBytes(part.getBytes(UTF_8))
                            .asLong();
        }
        return hash | Long.MIN_VALUE;
    }
}
