package dev.chestnut.core.link;

import java.util.Arrays;

/** The hashes of a plain text's words and trigrams. One is filled again for each text, so it is for one thread. */
final class Grams {
    static final int TRIGRAM_SLOTS = 1 << 16;

    int[] words = new int[16];
    int wordCount;

    /** Where each word ends in the text. */
    int[] ends = new int[16];

    /** Whether each word has a digit. */
    boolean[] numbered = new boolean[16];

    /** Each is under {@link #TRIGRAM_SLOTS}. None reaches across a space. */
    int[] trigrams = new int[64];

    int trigramCount;

    void read(String plain) {
        int length = plain.length();
        if (trigrams.length < length) {
            trigrams = new int[2 * length];
        }
        wordCount = 0;
        trigramCount = 0;
        int word = 0;
        boolean digit = false;
        char before = ' ';
        for (int i = 0; i < length; i++) {
            char c = plain.charAt(i);
            char after = i + 1 < length ? plain.charAt(i + 1) : ' ';
            if (c != ' ') {
                trigrams[trigramCount++] = (((before * 65_599 + c) * 65_599 + after) * 0x9E3779B1) >>> 16;
                word = word * 31 + c;
                digit |= c >= '0' && c <= '9';
                if (after == ' ') {
                    addWord(word, i + 1, digit);
                    word = 0;
                    digit = false;
                }
            }
            before = c;
        }
    }

    int start(int word) {
        return word == 0 ? 0 : ends[word - 1] + 1;
    }

    private void addWord(int hash, int end, boolean digit) {
        if (wordCount == words.length) {
            words = Arrays.copyOf(words, 2 * wordCount);
            ends = Arrays.copyOf(ends, 2 * wordCount);
            numbered = Arrays.copyOf(numbered, 2 * wordCount);
        }
        words[wordCount] = mix(hash);
        ends[wordCount] = end;
        numbered[wordCount++] = digit;
    }

    /** Spreads a hash over all 32 bits, as the last step of MurmurHash3 does. */
    static int mix(int hash) {
        int mixed = (hash ^ hash >>> 16) * 0x85EBCA6B;
        mixed = (mixed ^ mixed >>> 13) * 0xC2B2AE35;
        return mixed ^ mixed >>> 16;
    }
}
