package dev.chestnut.local.lucene;

import java.util.function.Consumer;

/** Keys in one array, which the garbage collector need not walk. Safe for many threads. */
final class KeySet {
    private static final int FIRST_SLOTS = 64;

    /** Two places for each key, and at least half of them empty. No digest is all zeros. */
    private long[] halves = new long[2 * FIRST_SLOTS];

    private int size;

    synchronized void add(StoredValue.Key key) {
        if (4 * (size + 1) > halves.length) {
            long[] smaller = halves;
            halves = new long[2 * smaller.length];
            size = 0;
            forEach(smaller, this::add);
        }
        int at = placeOf(key);
        size += isEmpty(halves, at) ? 1 : 0;
        halves[at] = key.high();
        halves[at + 1] = key.low();
    }

    synchronized boolean contains(StoredValue.Key key) {
        return !isEmpty(halves, placeOf(key));
    }

    synchronized void forEach(Consumer<StoredValue.Key> action) {
        forEach(halves, action);
    }

    private static void forEach(long[] halves, Consumer<StoredValue.Key> action) {
        for (int at = 0; at < halves.length; at += 2) {
            if (!isEmpty(halves, at)) {
                action.accept(new StoredValue.Key(halves[at], halves[at + 1]));
            }
        }
    }

    synchronized int size() {
        return size;
    }

    synchronized long heapBytes() {
        return (long) halves.length * Long.BYTES;
    }

    /** Where the key is, or would go. */
    private int placeOf(StoredValue.Key key) {
        int mask = halves.length - 2;
        int at = (int) key.high() & mask;
        while (!isEmpty(halves, at) && (halves[at] != key.high() || halves[at + 1] != key.low())) {
            at = (at + 2) & mask;
        }
        return at;
    }

    private static boolean isEmpty(long[] halves, int at) {
        return (halves[at] | halves[at + 1]) == 0;
    }
}
