package dev.chestnut.core.rank;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Distinct terms in the order that they came, up to a limit. One is made for each value, so it has no hash table. */
final class TermSet {
    private static final int MAX_TERMS = 600;
    private static final int USUAL_TERMS = 40;
    private static final int WORD_BITS = 4;

    private final List<String> terms = new ArrayList<>(USUAL_TERMS);

    /** A bit for each term's hash, so that nearly every new term is known to be new at once. */
    private final long[] hashes = new long[1 << WORD_BITS];

    void add(String term) {
        int hash = term.hashCode() * 0x9E3779B9;
        int word = hash >>> (Integer.SIZE - WORD_BITS);
        long bit = 1L << (hash >>> Short.SIZE);
        if (!isFull() && ((hashes[word] & bit) == 0 || !terms.contains(term))) {
            hashes[word] |= bit;
            terms.add(term);
        }
    }

    boolean isFull() {
        return terms.size() == MAX_TERMS;
    }

    List<String> list() {
        return Collections.unmodifiableList(terms);
    }
}
