package dev.chestnut.core.rank;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The terms that a value is found by in a {@link dev.chestnut.core.port.SpellingIndex}. */
public final class Terms {
    private static final int MAX_TERMS = 600;

    private Terms() {}

    /** Distinct short strings: each word, and its trigrams. */
    public static List<String> of(String text) {
        Set<String> terms = new LinkedHashSet<>();
        for (Word word : Tokenizer.words(text)) {
            terms.add("=" + word.text());
            String padded = "_" + word.text() + "_";
            for (int i = 0; word.kind() != Word.Kind.SIGN && i + 3 <= padded.length(); i++) {
                terms.add(padded.substring(i, i + 3));
            }
        }
        return terms.stream().limit(MAX_TERMS).toList();
    }
}
