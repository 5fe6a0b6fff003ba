package dev.chestnut.core.rank;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenizerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ISTANBUL Straße    | istanbul strasse
            Crème brûlée™      | creme brulee
            Москва             | moskva
            ＫＸ－４４１０       | kx 4410
            東京 Tower          | 東 京 tower
            O'Neil N.V.        | oneil nv
            AT&T               | at and t
            C++ and C#         | c++ and c#
            1,000 by 4.60      | 1000 by 4.6
            05TH Fifth 007 III | 5 5 7 3
            batteries boxes    | battery box
            ???                | ? ? ?
            """)
    void keys(String text, String keys) {
        assertThat(Tokenizer.indexed(text).stream().map(Word::key).collect(joining(" ")))
                .isEqualTo(keys);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            C++ and C#           | c plus plus and c sharp
            -2.75 to +2.75       | minus 2.75 to 2.75
            Type O- 5% KX-4410   | type o minus 5 percent kx 4410
            1,5 l of 1,2,3 or .5 | 1.5 l of 1 2 3 or 0.5
            3×5 α-Pinene 2.º US$4 | 3 x 5 alpha pinene 2 usd 4
            twenty-first XLIX    | 21 49
            """)
    void wordsToCompare_readSignsAndMoreNumbers(String text, String keys) {
        assertThat(Tokenizer.words(text).stream()
                        .map(word -> word.isNumber() ? word.key() : word.text())
                        .collect(joining(" ")))
                .isEqualTo(keys);
    }

    @Test
    void hugeText_givesFewWordsAndTerms() {
        String huge = "lorem 12 ipsum 東 ".repeat(100_000);

        assertThat(Tokenizer.words(huge)).hasSize(Tokenizer.MAX_WORDS);
        assertThat(Terms.of("x".repeat(1_000_000))).hasSizeBetween(1, 10).allMatch(term -> term.length() < 70);
    }
}
