package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chestnut.api.Match;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.Reason;
import dev.chestnut.api.RowMatch;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import dev.chestnut.api.Verdict;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What must be found, and what must not, with no set-up and no model. */
public class MatchingCasesTest extends SearchFixture {

    @Test
    void spelledOutWordsFindAbbreviatedValues() {
        load("streets.csv", "name\nLARCH ST\nLARCH AVE\nST ORRIN RD\nBIRCH ST\n");

        assertThat(texts(search("Larch Street"))).startsWith("LARCH ST");
        assertThat(texts(search("Saint Orrin Road"))).startsWith("ST ORRIN RD");
        assertThat(search("Larch Street").verdict()).isEqualTo(Verdict.MATCHED);
    }

    @Test
    void spellingOutAKnownAbbreviationKeepsTheVerdict() {
        load("streets.csv", "name\nN MAIN ST\nS MAIN ST\nOAK AVE\nELM ST\n");

        for (String text : List.of("Main St", "Main Street")) {
            assertThat(search(text).verdict()).as(text).isEqualTo(Verdict.AMBIGUOUS);
            assertThat(texts(search(text)).subList(0, 2)).containsExactlyInAnyOrder("N MAIN ST", "S MAIN ST");
        }
    }

    @Test
    void codeDoesNotMatchItsNeighbour() {
        load("parts.csv", "name\nVALVE KX-4410\nVALVE KX-4416\n");

        SearchResult result = search("kx4410");
        assertThat(texts(result)).containsExactly("VALVE KX-4410", "VALVE KX-4416");
        assertThat(result.verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(best(result).score() - result.matches().get(1).score()).isGreaterThan(0.3);
        assertThat(search("valve KX-4419").verdict()).isEqualTo(Verdict.NONE);
    }

    @Test
    void nonsenseIsNoMatchAndAScoreHoldsAmongUnrelatedRows() {
        load("parts.csv", "name\nCopper Pipe\nBrass Elbow\n");
        assertThat(search("lullaby").verdict()).isEqualTo(Verdict.NONE);
        SearchResult before = search("coper pipe");
        assertThat(before.verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(best(before).text()).isEqualTo("Copper Pipe");

        load("parts.csv", "name\n" + lines(1000, n -> word(n) + " " + word(n + 1000)));

        Match after = best(search("coper pipe"));
        assertThat(after.text()).isEqualTo("Copper Pipe");
        assertThat(after.score()).isCloseTo(best(before).score(), within(0.05));
        assertThat(search("lullaby").verdict()).isEqualTo(Verdict.NONE);
    }

    @Test
    void twoListsAreReconciled() {
        load("firms.csv", "name\nFERNWAY MILLS LTD\nELM DEPOT 1\nELM DEPOT 2\n");

        List<RowMatch> results = chestnut.match(
                SCOPE,
                MatchRequest.of("firms").withOn(pairings("firm=name")),
                List.of(
                        Map.of("firm", "Fernway Mills Limited"),
                        Map.of("firm", "Elm Depot"),
                        Map.of("firm", "Quartz Labs")));

        assertThat(results)
                .extracting(RowMatch::verdict)
                .containsExactly(Verdict.MATCHED, Verdict.AMBIGUOUS, Verdict.NONE);
        assertThat(texts(results.get(0).matches())).containsExactly("FERNWAY MILLS LTD");
        assertThat(texts(results.get(1).matches())).containsExactlyInAnyOrder("ELM DEPOT 1", "ELM DEPOT 2");
    }

    @Test
    void wordsThatSpanFieldsFindTheRowWithThemAll() {
        load("goods.csv", """
                id,brand,title
                1,Acme,Blue Kettle
                2,Borel,Red Kettle
                3,Acme,Red Kettle
                4,Acme,Red Toaster
                """, keyed());

        for (String text : List.of("acme red kettle", "red ketle acme")) {
            SearchResult result = search(text);
            assertThat(result.verdict()).as(text).isEqualTo(Verdict.MATCHED);
            assertThat(best(result).indexName()).isEqualTo("brand,title");
            assertThat(best(result).indexValue()).containsExactly("Acme", "Red Kettle");
            assertThat(best(result).rows()).extracting(row -> row.get("id")).containsExactly(3);
        }
        assertThat(search("acme kettle").verdict()).isEqualTo(Verdict.AMBIGUOUS);
    }

    @Test
    void searchAcrossFieldsIsMatchedOnlyIfEveryWordFitsTheRow() {
        load("people.csv", "name,city\nEdda Marsh,San Remo\nJoan Birch,Lisbon\n");

        assertThat(search("edda marsh san remo").verdict()).isEqualTo(Verdict.MATCHED);
        for (String text : List.of("edda marsh lisbon", "edda marsh, lisbon", "edda marsh (oslo)")) {
            assertThat(search(text).verdict()).as(text).isNotEqualTo(Verdict.MATCHED);
        }
    }

    @Test
    void anotherRowsEmailIsNoMatchForAName() {
        load("people.csv", "name,email\nEdda Marsh,em@example.org\nJoan Birch,jb@example.org\n");

        assertThat(search("Edda Marsh jb@example.org").verdict()).isNotEqualTo(Verdict.MATCHED);
        assertThat(search("Joan Birch jb@example.org").verdict()).isEqualTo(Verdict.MATCHED);
    }

    @Test
    void rowWithEveryWordIsFoundAmongOtherTablesAsInItsOwn() {
        load("shops.csv", """
                name,address
                MOONBEAM COFFEE #12,210 LARCH ST
                MOONBEAM COFFEE #40,88 QUAY ST
                MOONBEAM COFFEE #41,902 QUAY ST
                BURGER BARN,17 BIRCH ST
                """);
        load("fields.csv", "code,name\nMQS,Moon Quay State\nLRC,Larch\n");

        for (String text : List.of("moonbeam larch", "moonbeam quay st")) {
            SearchResult alone = search(SearchRequest.of(text).withSchema("shops"));
            assertThat(alone.verdict()).as(text).isNotEqualTo(Verdict.NONE);
            assertThat(best(alone).text()).contains("MOONBEAM", text.contains("quay") ? "QUAY" : "LARCH");
            assertThat(best(search(text))).isEqualTo(best(alone));
            assertThat(search(text).verdict()).isEqualTo(alone.verdict());
        }
        assertThat(search("moonbeam quay st").reason()).isEqualTo(Reason.TIE);
        assertThat(search("burger barn larch street").verdict()).isNotEqualTo(Verdict.MATCHED);
    }

    @Test
    void phonesAndOrderNumbersAreFoundWithNoSetUp() {
        load(
                "orders.csv",
                "order_no,name,phone\n"
                        + lines(
                                300,
                                n -> "%s,%s,(%s) 555-01%s"
                                        .formatted(70_410_000 + 37 * n, word(n), 300 + n / 90, 10 + n % 90)));

        for (String text : List.of("+13015550120", "301.555.0120", "3015550120", "70413700", "#70413700")) {
            SearchResult result = search(text);
            assertThat(result.verdict()).as(text).isEqualTo(Verdict.MATCHED);
            assertThat(best(result).rows()).extracting(row -> row.get("name")).containsExactly(word(100));
        }
        assertThat(search("(309) 555-0120").verdict()).isNotEqualTo(Verdict.MATCHED);
        assertThat(search("70413701").verdict()).isNotEqualTo(Verdict.MATCHED);
    }

    @Test
    void commonPartOfAQueryIsNoMatchInItsOwnField() {
        load(
                "streets.csv",
                "name,kind\n"
                        + lines(
                                90,
                                n -> word(n)
                                        + List.of(" ST,ST", " AVE,AVE", " RD,RD")
                                                .get(n % 3)));

        assertThat(search("Juniper Street").verdict()).isEqualTo(Verdict.NONE);
    }

    @Test
    void synonymsAddWhatNoModelKnows() {
        putSchema(
                "sites",
                "{'name': 'sites', 'fields': [{'name': 'name', 'type': 'string'}], 'indexes': ['name'], 'synonyms': [['hq', 'Fernway House']]}");
        write("sites", List.of(Map.of("name", "Fernway House"), Map.of("name", "Harbour Quay")));

        assertThat(texts(search("hq"))).startsWith("Fernway House");
    }
}
