package dev.chestnut.core.rank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chestnut.api.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RankerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Larch Street          | LARCH ST          | LARCH AVE       | BIRCH ST
            Saint Orrin Road      | ST ORRIN RD       | LARCH ST        | BIRCH ST
            kx4410                | VALVE KX-4410     | VALVE KX-4416   | VALVE KY-4410
            coper pipe            | Copper Pipe       | Brass Elbow     | Copper Wire
            Fernway Mills Limited | FERNWAY MILLS LTD | ELM DEPOT 1     | FERNWAY MOTORS LTD
            Chesnut Stret         | CHESTNUT ST       | CHESTER AVE     | WALNUT ST
            North Main Street     | N MAIN ST         | S MAIN ST       | MAIN AVE
            Fifth Avenue          | 05TH AVE          | 15TH AVE        | 05TH ST
            Smith, John           | John Smith        | Jane Smith      | John Smythe
            Bob Miller            | Robert Miller     | Bob Marley      | Rita Miller
            Mueller GmbH          | Müller GmbH       | Miller GmbH     | Mahler AG
            Tchaikovsky           | Чайковский        | Достоевский     | Толстой
            Beijing               | 北京               | 上海             | 南京
            北京华信科技            | 北京华信科技有限公司 | 上海华泰科技有限公司 | 北京大学
            springfield IL        | Springfield, Illinois           | Springfield, MA        | Springdale
            Mgr Cust Svc          | Customer Service Manager        | Customer Service Agent | Sales Manager
            """)
    void matched(String query, String meant, String other, String another) {
        Stored stored = Stored.of(other, meant, another);

        assertThat(stored.best(query)).isEqualTo(meant);
        assertThat(stored.verdict(query)).isEqualTo(Verdict.MATCHED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            valve KX-4419 | VALVE KX-4410     | VALVE KX-4416
            lullaby       | Copper Pipe       | Brass Elbow
            Quartz Labs   | FERNWAY MILLS LTD | ELM DEPOT 1
            124 Main Street        | 123 MAIN ST            | 125 MAIN ST
            North Main Street      | S MAIN ST              | ELM ST
            """)
    void none(String query, String one, String other) {
        assertThat(Stored.of(one, other).verdict(query)).isEqualTo(Verdict.NONE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Elm Depot | ELM DEPOT 1     | ELM DEPOT 2
            Elm Depot | ELM DEPOT NORTH | ELM DEPOT SOUTH
            J. Smith  | John Smith      | Jane Smith
            """)
    void ambiguous(String query, String one, String other) {
        assertThat(Stored.of(one, other, "FERNWAY MILLS LTD").verdict(query)).isEqualTo(Verdict.AMBIGUOUS);
    }

    /** Many people and firms share their initials, and the one meant may not be stored. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            J. Smith | John Smith                      | Mary Smith  | John Brown
            IBM      | International Business Machines | Ibis Hotels | Intel
            """)
    void initials_areLikelyMeant(String query, String meant, String other, String another) {
        List<Scored> ranked = Stored.of(other, meant, another).rank(query);

        assertThat(ranked.getFirst().value().text()).isEqualTo(meant);
        assertThat(ranked.getFirst().score()).isGreaterThan(Scores.LIKELY);
        assertThat(ranked.get(1).score()).isLessThan(Scores.PLAUSIBLE);
    }

    @Test
    void valuesThatTie_areEachNoMoreLikelyThanNot() {
        assertThat(Stored.of("Elm Depot Annex", "Elm Depot Yard").rank("elm depot"))
                .extracting(Scored::score)
                .allMatch(score -> score >= Scores.PLAUSIBLE && score <= Scores.LIKELY);
    }

    @Test
    void nameThatOnlyStartsAlike_isNotMatched() {
        assertThat(Stored.of("Line 2, Shenyang Metro", "Line 3, Shenzhen Metro").verdict("Line 2, Shenzhen Metro"))
                .isNotEqualTo(Verdict.MATCHED);
    }

    @Test
    void exactMatch_comesFirst() {
        List<Scored> ranked = Stored.of("CAFE ROUGE", "Café Rouge", "Cafe Rouge", "Cafe Rouge Ltd")
                .rank("Cafe Rouge");

        assertThat(ranked)
                .extracting(scored -> scored.value().text())
                .containsExactly("Cafe Rouge", "CAFE ROUGE", "Café Rouge", "Cafe Rouge Ltd");
        assertThat(ranked.getFirst().score()).isEqualTo(1);
    }

    @Test
    void score_holdsWhenUnrelatedValuesAreAdded() {
        List<String> texts = new ArrayList<>(List.of("Copper Pipe", "Brass Elbow"));
        double before =
                new Stored(texts, List.of()).rank("coper pipe").getFirst().score();
        IntStream.range(0, 1000).forEach(i -> texts.add("Walnut Shelf " + i));

        assertThat(new Stored(texts, List.of()).rank("coper pipe").getFirst().score())
                .isCloseTo(before, within(0.01));
    }

    @Test
    void onlyUnrelatedValues_fallUnderTheCutOff() {
        assertThat(Stored.of("Oak Plank", "Steel Locker").rank("oak panel"))
                .extracting(scored -> scored.fit() >= Scores.UNRELATED)
                .containsExactly(true, false);
        assertThat(Stored.of("Copper Pipe").rank("lullaby").getFirst().fit()).isLessThan(Scores.UNRELATED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "?", "\uD83D", "😀", "0", "a a a a a a a a a a", "'.'", "(((", "1.2.3,4"})
    void oddText_scoresWithinTheScale_andFindsItself(String text) {
        List<Scored> ranked = Stored.of("Copper Pipe", "東京", "-", text).rank(text);

        assertThat(ranked.getFirst().value().text()).isEqualTo(text);
        assertThat(ranked)
                .extracting(Scored::score)
                .isSortedAccordingTo(Comparator.reverseOrder())
                .allMatch(score -> score >= 0 && score <= 1);
    }

    @Test
    void synonyms_addWhatSpellingCannot() {
        Stored stored = Stored.of("Big Blue Research", "Bigelow Tea");

        assertThat(stored.withSynonyms("IBM", "Big Blue")
                        .rank("IBM research")
                        .getFirst()
                        .score())
                .isGreaterThan(0.9)
                .isGreaterThan(stored.rank("IBM research").getFirst().score());
    }

    @Test
    void coverage_saysWhichWordsATextHas() {
        QueryText query = Stored.of().withSynonyms("red", "crimson").query("the Acme red ketle");

        assertThat(query.words()).containsExactly("acme", "red", "ketle");
        assertThat(Stored.MATCHER.coverage(query, "ACME")).containsExactly(1, 0, 0);
        assertThat(Stored.MATCHER.coverage(query, "Crimson Kettle"))
                .containsExactly(new double[] {0, 1, 1}, within(0.2));
    }
}
