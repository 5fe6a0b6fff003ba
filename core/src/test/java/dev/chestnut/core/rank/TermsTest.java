package dev.chestnut.core.rank;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TermsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            IBM                             | International Business Machines Corp
            International Business Machines | IBM
            New South Wales Rail            | NSW Trains
            fizishun                        | physician
            teh                             | the
            """)
    void keys_findWhatTrigramsCannot(String query, String value) {
        assertThat(Terms.keysToFind(Stored.of().query(query).asTyped)).containsAnyElementsOf(Terms.of(value));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            boulevard | BD
            bolevard  | BD
            Moskva    | Москва
            Beijing   | 北京
            大学       | 東京大学医学部
            """)
    void otherSpellings_shareATerm(String query, String value) {
        assertThat(Stored.of().query(query).terms()).containsAnyElementsOf(Terms.of(value));
    }

    /** Stored data holds these, so they can't follow the lexicon or the words that are compared. */
    @Test
    void storedTerms_ignoreWhatOnlyComparingReads() {
        assertThat(Terms.of("Republic Kft -1,5% Ltd zu XXIV S9+"))
                .filteredOn(term -> term.startsWith("="))
                .containsExactly("=republic", "=kft", "=1", "=5", "=ltd", "=zu", "=xxiv", "=s", "=9");
        assertThat(Terms.of("Republic of Zorvan Kft Ltd")).contains("^rzk");
    }

    @Test
    void synonyms_areAddedOnTheSideOfTheQuery() {
        assertThat(Stored.of().query("hq").terms()).doesNotContainAnyElementsOf(Terms.of("Fernway"));
        assertThat(Stored.of().withSynonyms("hq", "Fernway").query("hq").terms())
                .contains("=fernway");
    }
}
