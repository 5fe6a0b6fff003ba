package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.MatchRequest.Pairing;
import dev.chestnut.api.Reason;
import dev.chestnut.api.RowMatch;
import dev.chestnut.api.Verdict;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

public class MatchRowsTest extends SearchFixture {
    @Override
    protected String model() {
        return TestModels.LETTERS;
    }

    @BeforeEach
    void loadFirms() {
        load("firms.csv", """
                id,name,city,zone
                1,Fernway Mills,Springfield,1
                2,Fernway Mills,Portland,2
                3,Quartz Labs,Springfield,1
                4,Harbour Books,,
                5,Larch Dairy,Dover,2
                """, keyed());
    }

    @Test
    void twoRowsWithOneNameAreAmbiguous() {
        for (String name : List.of("Fernway Mills", "fernway mils")) {
            RowMatch result = match(Map.of("name", name), pairings("name=name"), List.of(), 1);

            assertThat(result.verdict()).isEqualTo(Verdict.AMBIGUOUS);
            assertThat(ids(result)).containsExactly(1, 2);
        }
    }

    @Test
    void secondFieldPartsEqualNames() {
        for (RowMatch result : List.of(match("Fernway Mills", "Portland"), match("Fernway Mils", "portlnd"))) {
            assertThat(result.verdict()).isEqualTo(Verdict.MATCHED);
            assertThat(ids(result)).containsExactly(2);
        }
    }

    @Test
    void sharedCityNeverHidesADifferentName() {
        assertThat(match("Juniper Foods", "Springfield").verdict()).isEqualTo(Verdict.NONE);
    }

    @Test
    void rightNameInAnotherCityIsOfferedButNotMatched() {
        RowMatch result = match("Larch Dairy", "Springfield");

        assertThat(result.verdict()).isEqualTo(Verdict.AMBIGUOUS);
        assertThat(result.reason()).isEqualTo(Reason.UNSURE);
        assertThat(ids(result)).containsExactly(5);
    }

    @Test
    void blanksDoNotCountAgainstARow() {
        assertThat(match("Harbour Books", "Dover").verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(match("Quartz Labs", "").verdict()).isEqualTo(Verdict.MATCHED);
    }

    @Test
    void rowWithoutItsNameIsUnmatched() {
        assertThat(match("", "Dover").verdict()).isEqualTo(Verdict.NONE);
        assertThat(match("", "").matches()).isEmpty();
    }

    @Test
    void sameFieldsMustBeEqual() {
        assertThat(ids(inZone("fernway mills", "2"))).containsExactly(2);
        assertThat(inZone("fernway mills", "2").verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(inZone("Quartz Labs", "2").verdict()).isEqualTo(Verdict.NONE);
        assertThat(inZone("Quartz Labs", "7").matches()).isEmpty();
        assertThat(inZone("Quartz Labs", "north").matches()).isEmpty();
        assertThat(ids(inZone("harbor books", ""))).containsExactly(4);
    }

    @Test
    void topGivesSeveralRowsBestFirst() {
        RowMatch result = match(Map.of("name", "Quartz Labs"), pairings("name=name"), List.of(), 3);

        assertThat(result.verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(ids(result)).hasSize(3).startsWith(3);
    }

    @Test
    void columnsPairedWithOneFieldAreJoined() {
        RowMatch result = match(Map.of("a", "Larch", "b", "Dairy"), pairings("a=name", "b=name"), List.of(), 1);

        assertThat(ids(result)).containsExactly(5);
        assertThat(result.matches().getFirst().score()).isEqualTo(1);
    }

    @Test
    void onlyDistinctInexactTextsAreEmbedded() {
        match(Map.of("name", "warm up"), pairings("name=name"), List.of(), 1);
        models.embedded.clear();

        chestnut.match(
                SCOPE,
                MatchRequest.of("firms").withOn(pairings("name=name")),
                List.of(Map.of("name", "Quartz Labs"), Map.of("name", "larch diary"), Map.of("name", "larch diary")));

        assertThat(models.embedded).containsExactly("larch diary");
    }

    @Test
    void mistakesNameTheirCause() {
        Map<String, String> row = Map.of("name", "x");

        assertThatThrownBy(() -> match(row, pairings("nam=name"), List.of(), 1))
                .hasMessageContainingAll("input", "\"name\"");
        assertThatThrownBy(() -> match(row, pairings("name=cty"), List.of(), 1)).hasMessageContaining("\"city\"");
        assertThatThrownBy(() -> match(Map.of("size", "12", "ref", "x"), List.of(), List.of(), 1))
                .hasMessageContainingAll("size", "ref", "`on`");
        assertThatThrownBy(() -> match(row, pairings("name=name"), List.of(), 0))
                .hasMessageContaining("top");
    }

    private RowMatch inZone(String name, String zone) {
        return match(Map.of("name", name, "zone", zone), pairings("name=name"), pairings("zone=zone"), 1);
    }

    private RowMatch match(String name, String city) {
        return match(Map.of("name", name, "city", city), pairings("name=name", "city=city"), List.of(), 1);
    }

    @Test
    void aReplyTooLargeToHoldIsRefused() {
        load("mills.csv", "name\nFernway Mills");
        MatchRequest request = MatchRequest.of("mills")
                .withOn(List.of(new Pairing("name", "name")))
                .withTop(100);
        List<Map<String, String>> rows = Collections.nCopies(1001, Map.of("name", "Fernway"));

        assertThatThrownBy(() -> chestnut.match(SCOPE, request, rows)).hasMessageContaining("100,000");
    }

    private RowMatch match(Map<String, String> row, List<Pairing> on, List<Pairing> same, int top) {
        return chestnut.match(
                        SCOPE,
                        MatchRequest.of("firms").withOn(on).withSame(same).withTop(top),
                        List.of(row))
                .getFirst();
    }

    private static List<Object> ids(RowMatch result) {
        return result.matches().stream()
                .map(match -> match.rows().getFirst().get("id"))
                .toList();
    }
}
