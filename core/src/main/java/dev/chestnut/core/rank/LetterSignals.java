package dev.chestnut.core.rank;

/** Measures what two texts share letter by letter, whatever their words. */
final class LetterSignals {
    /** A longer text is heard word by word, in its links, and comparing its sound as a whole would cost the most. */
    private static final int LONGEST_BY_EAR = 20;

    private LetterSignals() {}

    static void measure(Phrase query, Phrase value, float[] signals) {
        int trigrams = Phrase.shared(query.trigrams, value.trigrams);
        int bigrams = Phrase.shared(query.bigrams, value.bigrams);
        Signal.TRIGRAMS.set(signals, share(2 * trigrams, query.trigrams.length + value.trigrams.length));
        Signal.TRIGRAMS_OF_QUERY.set(signals, share(trigrams, query.trigrams.length));
        Signal.TRIGRAMS_OF_VALUE.set(signals, share(trigrams, value.trigrams.length));
        Signal.BIGRAMS.set(signals, share(2 * bigrams, query.bigrams.length + value.bigrams.length));

        String typed = query.compact;
        String stored = value.compact;
        float slips = EditDistance.slips(typed, stored);
        float spelling = EditDistance.similarity(slips, typed, stored);
        boolean reordered = !typed.equals(query.sorted) || !stored.equals(value.sorted);
        Signal.SLIPS.set(signals, Math.min(slips, 6));
        Signal.SPELLING.set(signals, spelling);
        Signal.SPELLING_IN_ANY_ORDER.set(
                signals,
                reordered ? Math.max(spelling, EditDistance.similarity(query.sorted, value.sorted)) : spelling);
        boolean byEar = Math.max(typed.length(), stored.length()) <= LONGEST_BY_EAR;
        Signal.SOUND.set(signals, byEar ? EditDistance.similarity(query.spoken, value.spoken) : spelling);
        Signal.CONSONANTS.set(signals, byEar ? EditDistance.similarity(query.skeleton, value.skeleton) : spelling);
        Signal.UNSHARED_LETTERS.set(signals, Math.min(unsharedLetters(typed, stored), 8));

        int shorter = Math.min(typed.length(), stored.length());
        int read = Math.min(typed.length(), EditDistance.MAX_LENGTH);
        int subsequence = EditDistance.commonSubsequence(typed, stored);
        Signal.SUBSEQUENCE_OF_QUERY.set(signals, share(subsequence, read));
        Signal.SUBSEQUENCE_OF_VALUE.set(
                signals, share(subsequence, Math.min(stored.length(), EditDistance.MAX_LENGTH)));
        Signal.LONGEST_RUN.set(signals, share(EditDistance.commonRun(typed, stored), Math.min(shorter, read)));
        int prefix = EditDistance.commonPrefix(typed, stored);
        Signal.SAME_START.set(signals, share(prefix, shorter));
        Signal.SAME_END.set(signals, share(EditDistance.commonSuffix(typed, stored), shorter));
        Signal.SAME_FIRST_LETTER.set(signals, Math.min(prefix, 1));
        Signal.LENGTH_RATIO.set(signals, share(typed.length(), typed.length() + stored.length()));
        Signal.QUERY_LENGTH.set(signals, Math.min(typed.length(), 12));
        Signal.QUERY_WORDS.set(signals, Math.min(query.size(), 6));
    }

    /** How many letters would be left over if each of one text cancelled one of the other. */
    private static int unsharedLetters(String a, String b) {
        int[] balance = new int[128];
        for (int i = 0; i < a.length(); i++) {
            balance[a.charAt(i) & 127]++;
        }
        int shared = 0;
        for (int i = 0; i < b.length(); i++) {
            shared += balance[b.charAt(i) & 127]-- > 0 ? 1 : 0;
        }
        return a.length() + b.length() - 2 * shared;
    }

    static float share(float part, float whole) {
        return whole == 0 ? 0 : part / whole;
    }
}
