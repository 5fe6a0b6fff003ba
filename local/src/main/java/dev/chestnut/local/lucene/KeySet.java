package dev.chestnut.local.lucene;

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
            for (int at = 0; at < smaller.length; at += 2) {
                if (!isEmpty(smaller, at)) {
                    add(new StoredValue.Key(smaller[at], smaller[at + 1]));
                }
            }
        }
        int at = placeOf(key);
        size += isEmpty(halves, at) ? 1 : 0;
        halves[at] = key.high();
        halves[at + 1] = key.low();
    }

    synchronized boolean contains(StoredValue.Key key) {
        return !isEmpty(halves, placeOf(key));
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
