package dev.chestnut.local.lucene;

import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.ByteBlockPool;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.BytesRefHash;
import org.apache.lucene.util.Counter;

/** Numbers the terms of one unwritten segment from 0. Each is kept after its field's number, so fields sort apart. */
final class TermNumbers {
    private static final int LETTER_BITS = 5;
    private static final int LETTER_MASK = (1 << LETTER_BITS) - 1;

    private final BytesRefHash terms;
    private final BytesRefBuilder spare = new BytesRefBuilder();

    /**
     * Most occurrences are of a few thousand trigrams. These slots keep them close together, each as its field and
     * letters above its number, where the table of all terms would scatter them beyond the processor's cache.
     */
    private final long[] trigrams = new long[1 << (3 * LETTER_BITS)];

    TermNumbers(Counter heapBytes) {
        terms = new BytesRefHash(
                new ByteBlockPool(new ByteBlockPool.DirectTrackingAllocator(heapBytes)),
                BytesRefHash.DEFAULT_CAPACITY,
                new BytesRefHash.DirectBytesStartArray(BytesRefHash.DEFAULT_CAPACITY, heapBytes));
    }

    int numberOf(int field, String term) {
        if (term.length() != 3 || (term.charAt(0) | term.charAt(1) | term.charAt(2) | field) > Byte.MAX_VALUE) {
            return numberOf(field, SpellingFields.term(term));
        }
        int tag = ~field;
        int slot = 0;
        for (int i = 0; i < 3; i++) {
            tag = (tag << Byte.SIZE) | term.charAt(i);
            slot = (slot << LETTER_BITS) | (term.charAt(i) & LETTER_MASK);
        }
        slot = (slot + field) % trigrams.length;
        if ((int) (trigrams[slot] >> Integer.SIZE) != tag) {
            trigrams[slot] = ((long) tag << Integer.SIZE) | numberOf(field, SpellingFields.term(term));
        }
        return (int) trigrams[slot];
    }

    private int numberOf(int field, BytesRef term) {
        spare.grow(Integer.BYTES);
        BitUtil.VH_LE_INT.set(spare.bytes(), 0, field);
        spare.setLength(Integer.BYTES);
        spare.append(term);
        int number = terms.add(spare.get());
        return number < 0 ? -number - 1 : number;
    }

    int size() {
        return terms.size();
    }

    /** The terms' numbers, by field and then by term, in the first {@link #size} places. None can be added after it. */
    int[] sort() {
        return terms.sort();
    }

    int fieldOf(int number) {
        BytesRef stored = terms.get(number, new BytesRef());
        return (int) BitUtil.VH_LE_INT.get(stored.bytes, stored.offset);
    }

    BytesRef termOf(int number) {
        BytesRef stored = terms.get(number, new BytesRef());
        stored.offset += Integer.BYTES;
        stored.length -= Integer.BYTES;
        return stored;
    }
}
