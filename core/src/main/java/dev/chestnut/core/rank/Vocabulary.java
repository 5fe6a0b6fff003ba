package dev.chestnut.core.rank;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The words and names of fourteen languages, and how common each is. It tells a word from a misspelling, and a rare
 * word from one that says little.
 *
 * <p>{@code vocabulary.bin} is made by {@code bench/vocabulary.py}. It holds a count, then that many 32-bit hashes in
 * order, 16 bits of flags for each, and each one's frequency in quarters. One unknown word in 9,000 shares a hash with
 * a known one.
 */
final class Vocabulary {
    private static final int ENGLISH = 1;
    private static final int LANGUAGES = (1 << 12) - 1;
    private static final int DICTIONARY = 1 << 12;
    private static final int SURNAME = 1 << 13;
    private static final int MALE = 1 << 14;
    private static final int FEMALE = 1 << 15;

    private static final int[] HASHES;
    private static final char[] FLAGS;
    private static final byte[] QUARTERS;

    /** Where the hashes of each bucket start, so that a lookup reads one cache line of them and not twenty. */
    private static final int[] STARTS = new int[(1 << 16) + 1];

    static {
        try {
            ByteBuffer in =
                    ByteBuffer.wrap(Resources.toByteArray(Resources.getResource(Vocabulary.class, "vocabulary.bin")));
            int count = in.getInt();
            HASHES = new int[count];
            FLAGS = new char[count];
            QUARTERS = new byte[count];
            in.asIntBuffer().get(HASHES);
            in.position(in.position() + count * Integer.BYTES).asCharBuffer().get(FLAGS);
            in.position(in.position() + count * Character.BYTES).get(QUARTERS);
            for (int at = 0, bucket = 0; bucket < STARTS.length; bucket++) {
                while (at < count && bucketOf(HASHES[at]) < bucket) {
                    at++;
                }
                STARTS[bucket] = at;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * What is known of one word.
     *
     * @param frequency on the Zipf scale, where 3 is once in a million words and 6 once in a thousand; 0 if unknown
     */
    record Entry(float frequency, int flags) {
        static final Entry UNKNOWN = new Entry(0, 0);

        boolean isKnown() {
            return flags != 0;
        }

        boolean isEnglish() {
            return (flags & ENGLISH) != 0;
        }

        /** Whether an English dictionary has it, which it doesn't of most brands, places and abbreviations. */
        boolean isInDictionary() {
            return (flags & DICTIONARY) != 0;
        }

        boolean isSurname() {
            return (flags & SURNAME) != 0;
        }

        boolean isGivenName() {
            return (flags & (MALE | FEMALE)) != 0;
        }

        boolean sharesLanguageWith(Entry other) {
            return (flags & other.flags & LANGUAGES) != 0;
        }

        /** Whether one is only a man's name and the other only a woman's. */
        boolean differsInGenderFrom(Entry other) {
            return isGivenName() && other.isGivenName() && (flags & other.flags & (MALE | FEMALE)) == 0;
        }
    }

    private Vocabulary() {}

    /** @param word in lower-case ASCII */
    static Entry find(CharSequence word) {
        int hash = 0x811C9DC5;
        for (int i = 0; i < word.length(); i++) {
            hash = (hash ^ word.charAt(i)) * 0x01000193;
        }
        int bucket = bucketOf(hash);
        int at = Arrays.binarySearch(HASHES, STARTS[bucket], STARTS[bucket + 1], hash);
        return at < 0 ? Entry.UNKNOWN : new Entry(QUARTERS[at] / 4f, FLAGS[at]);
    }

    private static int bucketOf(int hash) {
        return (hash >> 16) + (1 << 15);
    }
}
