package dev.chestnut.local.lucene;

import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Turns the terms that each value has into the values that have each term. */
final class Postings {
    /** The values of one term after another. */
    private final int[] docs;

    /** By a term's number, where its values end. */
    private final int[] ends;

    /**
     * A counting sort.
     *
     * @param occurrences the numbers of one value's terms after another's
     * @param lengths how many of them each value has
     */
    Postings(int terms, int[] occurrences, int[] lengths) {
        int total = Arrays.stream(lengths).sum();
        docs = new int[total];
        ends = new int[terms + 1];
        for (int i = 0; i < total; i++) {
            ends[occurrences[i] + 1]++;
        }
        for (int term = 1; term < terms; term++) {
            ends[term] += ends[term - 1];
        }
        for (int doc = 0, at = 0; doc < lengths.length; doc++) {
            for (int left = lengths[doc]; left > 0; left--) {
                docs[ends[occurrences[at++]]++] = doc;
            }
        }
    }

    PostingsEnum of(int term) {
        return between(docs, term == 0 ? 0 : ends[term - 1], ends[term]);
    }

    /** A stretch of values in order. One that was given a term twice counts once. */
    static PostingsEnum between(int[] docs, int start, int end) {
        return new PostingsEnum() {
            private int next = start;
            private int doc = -1;

            @Override
            public int nextDoc() {
                while (next < end && docs[next] == doc) {
                    next++;
                }
                doc = next < end ? docs[next++] : NO_MORE_DOCS;
                return doc;
            }

            @Override
            public int docID() {
                return doc;
            }

            @Override
            public int advance(int target) throws IOException {
                return slowAdvance(target);
            }

            @Override
            public long cost() {
                return (long) end - next;
            }

            @Override
            public int freq() {
                return 1;
            }

            @Override
            public int nextPosition() {
                return -1;
            }

            @Override
            public int startOffset() {
                return -1;
            }

            @Override
            public int endOffset() {
                return -1;
            }

            @Override
            public @Nullable BytesRef getPayload() {
                return null;
            }
        };
    }
}
