package dev.chestnut.core.read;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/** Many short texts end to end, in a quarter of the memory of as many strings. Safe for many threads once it is filled. */
public final class PackedTexts extends AbstractList<String> implements RandomAccess {
    private final StringBuilder all = new StringBuilder();
    private int[] starts = new int[16];
    private int size;

    /** The texts of one list after another's, with no room kept for more. */
    public static PackedTexts concat(List<? extends List<String>> parts) {
        PackedTexts joined = new PackedTexts();
        joined.starts = new int[1 + parts.stream().mapToInt(List::size).sum()];
        for (List<String> part : parts) {
            if (part instanceof PackedTexts packed) {
                for (int place = 1; place <= packed.size; place++) {
                    joined.starts[++joined.size] = joined.all.length() + packed.starts[place];
                }
                joined.all.append(packed.all);
            } else {
                joined.addAll(part);
            }
        }
        joined.all.trimToSize();
        return joined;
    }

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

    /** The most of the heap that it takes. */
    public long bytes() {
        return (long) Character.BYTES * all.capacity() + (long) Integer.BYTES * starts.length;
    }
}
