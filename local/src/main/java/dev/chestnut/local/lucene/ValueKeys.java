package dev.chestnut.local.lucene;

import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.lucene.index.Terms;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.IntroSorter;

/** The keys of an unwritten segment's values. None repeats, so they need no {@link TermNumbers}, only one sort. */
final class ValueKeys {
    private long[] highs = new long[0];
    private long[] lows = new long[0];
    private int size;

    void add(StoredValue.Key key) {
        highs = ArrayUtil.grow(highs, size + 1);
        lows = ArrayUtil.grow(lows, size + 1);
        highs[size] = key.high();
        lows[size++] = key.low();
    }

    void forEach(Consumer<StoredValue.Key> action) {
        IntStream.range(0, size).mapToObj(this::keyAt).forEach(action);
    }

    private StoredValue.Key keyAt(int at) {
        return new StoredValue.Key(highs[at], lows[at]);
    }

    long heapBytes() {
        return (long) highs.length * (2 * Long.BYTES + Integer.BYTES);
    }

    /** Nothing can be added after this. */
    Terms asTerms() {
        int[] docs = IntStream.range(0, size).toArray();
        new IntroSorter() {
            private long pivotHigh;
            private long pivotLow;

            @Override
            protected void setPivot(int at) {
                pivotHigh = highs[at];
                pivotLow = lows[at];
            }

            @Override
            protected int comparePivot(int at) {
                return pivotHigh != highs[at]
                        ? Long.compareUnsigned(pivotHigh, highs[at])
                        : Long.compareUnsigned(pivotLow, lows[at]);
            }

            @Override
            protected void swap(int a, int b) {
                long high = highs[a];
                long low = lows[a];
                int doc = docs[a];
                highs[a] = highs[b];
                lows[a] = lows[b];
                docs[a] = docs[b];
                highs[b] = high;
                lows[b] = low;
                docs[b] = doc;
            }
        }.sort(0, size);
        return new SortedTerms(size, at -> keyAt(at).term(), at -> Postings.between(docs, at, at + 1));
    }
}
