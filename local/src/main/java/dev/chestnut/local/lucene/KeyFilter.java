package dev.chestnut.local.lucene;

import java.io.IOException;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;

/**
 * A Bloom filter, which spares a new value a seek in every segment. Keys are digests already, so their bits are used as
 * they come, and each key's bits share a word, so a test is one read. At its largest it grows vaguer instead of larger.
 */
final class KeyFilter {
    private static final int KEYS_PER_WORD = 6;
    private static final int ROOM_TO_GROW = 4;
    private static final int MIN_WORDS = 1 << 10;
    private static final int MAX_WORDS =
            Math.clamp(Runtime.getRuntime().maxMemory() / 16 / Long.BYTES, MIN_WORDS, 1 << 25);

    private final long[] words;
    private long size;

    KeyFilter(IndexReader stored, KeySet unflushed, long count) throws IOException {
        words = new long[Math.clamp(count * ROOM_TO_GROW / KEYS_PER_WORD, MIN_WORDS, MAX_WORDS)];
        unflushed.forEach(this::add);
        for (LeafReaderContext leaf : stored.leaves()) {
            TermsEnum keys =
                    Terms.getTerms(leaf.reader(), StoredValue.KEY_FIELD).iterator();
            for (BytesRef key = keys.next(); key != null; key = keys.next()) {
                add(StoredValue.Key.read(key.bytes, key.offset));
            }
        }
    }

    void add(StoredValue.Key key) {
        words[word(key)] |= bits(key);
        size++;
    }

    boolean mayHold(StoredValue.Key key) {
        long bits = bits(key);
        return (words[word(key)] & bits) == bits;
    }

    /** Whether a larger filter is both needed and allowed. */
    boolean isOutgrown() {
        return size > (long) words.length * KEYS_PER_WORD && words.length < MAX_WORDS;
    }

    private int word(StoredValue.Key key) {
        return (int) Math.unsignedMultiplyHigh(key.high(), words.length);
    }

    private static long bits(StoredValue.Key key) {
        long low = key.low();
        return (1L << low) | (1L << (low >>> 6)) | (1L << (low >>> 12)) | (1L << (low >>> 18));
    }
}
