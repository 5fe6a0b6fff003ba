package dev.chestnut.core.read;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;

/** Many short texts end to end, in a quarter of the memory of as many strings. Safe for many threads once it is filled. */
public final class PackedTexts extends AbstractList<String> implements RandomAccess {
    private final StringBuilder all = new StringBuilder();
    private int[] starts = new int[16];
    private int size;

    @Override
    public boolean add(String text) {
        if (size + 1 == starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
        }
        starts[++size] = all.append(text).length();
        return true;
    }

    @Override
    public String get(int place) {
        return all.substring(starts[Objects.checkIndex(place, size)], starts[place + 1]);
    }

    @Override
    public int size() {
        return size;
    }

    /** Gives up the room that was kept for more texts. */
    public void trim() {
        all.trimToSize();
        starts = Arrays.copyOf(starts, size + 1);
    }

    /** The most of the heap that it takes. */
    public long bytes() {
        return (long) Character.BYTES * all.capacity() + (long) Integer.BYTES * starts.length;
    }
}
