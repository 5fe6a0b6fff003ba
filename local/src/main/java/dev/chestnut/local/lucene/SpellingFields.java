package dev.chestnut.local.lucene;

import org.apache.lucene.util.BytesRef;

/** How a value's terms are stored. */
final class SpellingFields {
    /** How many terms the value has. */
    static final String LENGTH = "length";

    /** Lucene refuses a huge term, and this much of one tells it from others. */
    private static final int MAX_TERM_LENGTH = 255;

    private SpellingFields() {}

    static String termsOf(String index) {
        return "terms:" + index;
    }

    static BytesRef term(String term) {
        return new BytesRef(term.length() > MAX_TERM_LENGTH ? term.substring(0, MAX_TERM_LENGTH) : term);
    }
}
