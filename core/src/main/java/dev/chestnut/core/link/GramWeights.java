package dev.chestnut.core.link;

import java.util.List;

/** The inverse document frequency of the words and trigrams in the stored rows' text, whichever field has them. */
final class GramWeights {
    private static final int FEWEST_WORD_SLOTS = 1 << 12;
    private static final int MOST_WORD_SLOTS = 1 << 23;
    private static final int WORD_SLOTS_OF_A_ROW = 64;

    /** The weight of a word that one row has. */
    final float rarest;

    private final float[] trigrams;
    private final float[] words;

    GramWeights(List<StoredField> fields, int rows) {
        int wordSlots = Integer.highestOneBit(
                Math.clamp((long) WORD_SLOTS_OF_A_ROW * fields.size() * rows, FEWEST_WORD_SLOTS, MOST_WORD_SLOTS));
        Counts trigramCounts = new Counts(Grams.TRIGRAM_SLOTS);
        Counts wordCounts = new Counts(wordSlots);
        Grams grams = new Grams();
        for (int row = 0; row < rows; row++) {
            for (StoredField field : fields) {
                String plain = field.kind.isMeasured() ? null : field.values.plain(row);
                if (plain != null) {
                    grams.read(plain);
                    trigramCounts.add(grams.trigrams, grams.trigramCount, row);
                    wordCounts.add(grams.words, grams.wordCount, row);
                }
            }
        }
        rarest = weight(1, rows);
        trigrams = trigramCounts.weights(rows);
        words = wordCounts.weights(rows);
    }

    float ofTrigram(int trigram) {
        return trigrams[trigram];
    }

    float ofWord(int hash) {
        return words[hash & (words.length - 1)];
    }

    /** What no stored row has weighs as much as what one has, so that a slip counts no more than the word it spoils. */
    private static float weight(int count, int rows) {
        return (float) Math.log((rows + 10.0) / Math.max(count, 1)) + 0.5f;
    }

    private static final class Counts {
        private final int[] rows;
        private final int[] lastRow;

        Counts(int slots) {
            rows = new int[slots];
            lastRow = new int[slots];
        }

        void add(int[] hashes, int count, int row) {
            for (int i = 0; i < count; i++) {
                int slot = hashes[i] & (rows.length - 1);
                if (lastRow[slot] != row + 1) {
                    lastRow[slot] = row + 1;
                    rows[slot]++;
                }
            }
        }

        float[] weights(int allRows) {
            float[] weights = new float[rows.length];
            float rarest = weight(1, allRows);
            for (int slot = 0; slot < weights.length; slot++) {
                weights[slot] = rows[slot] <= 1 ? rarest : weight(rows[slot], allRows);
            }
            return weights;
        }
    }
}
