package dev.chestnut.core.rank;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How many of a query's candidates hold each word, which stands in for how common the word is in the table.
 *
 * <p>These are counts and not shares, so values that have nothing in common with a query or its match change nothing.
 */
final class Commonness {
    /** Past this, a word is as common as can be, however long the list. */
    private static final int SATURATION = 40;

    /** A candidate with less of the query's trigrams has them by chance. */
    private static final float RELATED = 0.3f;

    private static final float[] RARITY = new float[SATURATION + 1];

    static {
        for (int count = 0; count <= SATURATION; count++) {
            RARITY[count] = (float) (1 / (1 + 0.75 * StrictMath.log(Math.max(1, count))));
        }
    }

    private final Map<String, int[]> holders = new HashMap<>();
    private final int[] queryWordHolders;
    private final int[] queryTrigramHolders;
    private final Phrase query;

    Commonness(Phrase query, List<Alignment> candidates) {
        this.query = query;
        queryWordHolders = new int[query.size()];
        queryTrigramHolders = new int[query.trigrams.length];
        for (int c = 0; c < candidates.size(); c++) {
            Alignment candidate = candidates.get(c);
            countWords(candidate.value.phrase, c);
            countTrigrams(candidate.value.phrase);
            for (int i = 0; i < query.size(); i++) {
                queryWordHolders[i] += candidate.query.strength(i) >= 0.9f ? 1 : 0;
            }
        }
    }

    float[] queryWeights() {
        float[] weights = new float[query.size()];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = weight(query, i, Math.max(queryWordHolders[i], holders(query.word(i))));
        }
        return weights;
    }

    float[] weights(Phrase value) {
        float[] weights = new float[value.size()];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = weight(value, i, holders(value.word(i)));
        }
        return weights;
    }

    boolean isStored(Word word) {
        return holders(word) > 0;
    }

    /** Whether any candidate has a word of the query. */
    boolean isFindable(int queryWord) {
        return queryWordHolders[queryWord] > 0;
    }

    /** The share of the query's trigrams that a value has, where those that few candidates have count for more. */
    float rareTrigramsIn(Phrase value) {
        float found = 0;
        float all = 0;
        for (int i = 0; i < query.trigrams.length; i++) {
            float rarity = rarity(queryTrigramHolders[i]);
            all += rarity * rarity;
            found += Arrays.binarySearch(value.trigrams, query.trigrams[i]) >= 0 ? rarity * rarity : 0;
        }
        return all == 0 ? 0 : found / all;
    }

    private void countWords(Phrase value, int candidate) {
        for (Word word : value.words) {
            int[] countAndLast = holders.computeIfAbsent(word.key(), key -> new int[] {0, -1});
            if (countAndLast[1] != candidate) {
                countAndLast[0]++;
                countAndLast[1] = candidate;
            }
        }
    }

    private void countTrigrams(Phrase value) {
        if (Phrase.shared(query.trigrams, value.trigrams) >= Math.max(3, RELATED * query.trigrams.length)) {
            for (int i = 0; i < query.trigrams.length; i++) {
                queryTrigramHolders[i] += Arrays.binarySearch(value.trigrams, query.trigrams[i]) >= 0 ? 1 : 0;
            }
        }
    }

    private int holders(Word word) {
        int[] countAndLast = holders.get(word.key());
        return countAndLast == null ? 0 : countAndLast[0];
    }

    private static float weight(Phrase phrase, int index, int holders) {
        Word word = phrase.word(index);
        float shortness = word.isLetters() && word.length() <= 2 ? 0.7f : 1;
        return Math.min(phrase.topics[index].weight, shortness) * rarity(holders);
    }

    private static float rarity(int holders) {
        return RARITY[Math.min(holders, SATURATION)];
    }
}
