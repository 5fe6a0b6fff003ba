package dev.chestnut.core.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WordTrieTest {
    private final Random random = new Random(1);

    @Test
    void find_givesTheWordsAndTyposThatComparingWithEachWordGives() {
        List<String> words = Stream.concat(
                        Stream.of(""), Stream.generate(this::word).limit(300))
                .distinct()
                .sorted()
                .toList();
        WordTrie trie = new WordTrie(words);
        for (int round = 0; round < 200; round++) {
            TypedWord typed =
                    TypedWord.in(word() + (random.nextBoolean() ? "" : " ")).getFirst();
            Map<String, Integer> expected = new TreeMap<>();
            for (String word : words) {
                int[] distances = distancesToPrefixes(typed.text(), word);
                int typos = typed.isPrefix() ? IntStream.of(distances).min().orElseThrow() : distances[word.length()];
                if (typos <= typed.allowedTypos()) {
                    expected.put(word, typos);
                }
            }

            Map<String, Integer> found = new TreeMap<>();
            for (WordTrie.Fit fit : trie.find(typed)) {
                words.subList(fit.from(), fit.to()).forEach(word -> found.merge(word, fit.typos(), Math::min));
            }

            assertThat(found).as("%s", typed).isEqualTo(expected);
        }
    }

    private String word() {
        int[] letters = random.ints(1 + random.nextInt(12), 'a', 'd').toArray();
        return new String(letters, 0, letters.length);
    }

    private static int[] distancesToPrefixes(String typed, String word) {
        int[][] table = new int[typed.length() + 1][word.length() + 1];
        for (int i = 0; i <= typed.length(); i++) {
            for (int j = 0; j <= word.length(); j++) {
                int least = i + j;
                if (i > 0 && j > 0) {
                    least = Math.min(table[i - 1][j], table[i][j - 1]) + 1;
                    least = Math.min(least, table[i - 1][j - 1] + (typed.charAt(i - 1) == word.charAt(j - 1) ? 0 : 1));
                }
                if (i > 1
                        && j > 1
                        && typed.charAt(i - 1) == word.charAt(j - 2)
                        && typed.charAt(i - 2) == word.charAt(j - 1)) {
                    least = Math.min(least, table[i - 2][j - 2] + 1);
                }
                table[i][j] = least;
            }
        }
        return table[typed.length()];
    }
}
