package dev.chestnut.runtime;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Match;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import dev.chestnut.api.TableStatus;
import dev.chestnut.api.Verdict;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Vectors are pending until they are made, follow the rows, and are never of two models. */
public class VectorsTest extends EngineTest {
    private static final String ITEMS = "id,name\n1,Walnut Desk\n2,Oak Shelf\n3,Pine Bench";
    private static final String CONTACTS =
            "name,phone,email\nAda Byrne,(212) 555-0177,ada@example.org\nBo Lund,+12125550178,bo@example.org";

    @Override
    protected String model() {
        return TestModels.LETTERS;
    }

    @Test
    void pendingVectors_surviveARestart_andSearchSaysSoMeanwhile() {
        assertThat(load("items.csv", ITEMS, options().waitForVectors(false)).vectorsOwed())
                .isEqualTo(3);
        restart();

        assertThat(status("items").vectorsOwed()).isEqualTo(3);
        assertThat(search("walnut dsk").matches().getFirst().text()).isEqualTo("Walnut Desk");
        assertThat(search("walnut dsk").warnings())
                .anyMatch(warning -> warning.contains("3 values with no vector yet"));

        assertThat(catchUp().vectorsAdded()).isEqualTo(3);
        assertThat(status("items").vectorsOwed()).isZero();
        assertThat(search("walnut dsk").warnings()).isEmpty();
    }

    @Test
    void aValueThatTheModelRefuses_isNamed_andHoldsUpNoOther() {
        models.refuses = text -> text.equals("Oak Shelf");

        assertThat(load("items.csv", ITEMS, options()).vectorsOwed()).isZero();

        assertThat(status("items").problems()).containsExactly("Refused Oak Shelf. It is found by spelling alone.");
        assertThat(chestnut.nearest(SCOPE, new NearestRequest(chestnut.embed(List.of("oak")), "items", null, 5)))
                .extracting(Match::text)
                .containsExactlyInAnyOrder("Walnut Desk", "Pine Bench");
        assertThat(search("oak shelv").matches().getFirst().text()).isEqualTo("Oak Shelf");
        assertThat(chestnut.check(TENANT, Progress.NONE).clean()).isTrue();

        chestnut.delete(SCOPE, "items", Map.of("name", Map.of("eq", "Oak Shelf")));
        assertThat(status("items").problems()).isEmpty();
    }

    @Test
    void aRefusedValue_isForgottenWhenItGetsAVector_andWithItsTable() {
        models.refuses = text -> true;
        load("items.csv", ITEMS, options());
        assertThat(status("items").problems()).hasSize(3);

        models.refuses = text -> text.equals("Oak Shelf");
        load("items.csv", ITEMS, options().replace(true));
        assertThat(status("items").problems()).hasSize(1);

        chestnut.collections().delete(SCOPE);
        assertThat(ports.catalog().keys("skipped/")).isEmpty();
    }

    @Test
    void withNoModelToBeHad_rowsLoadAndAreFound_andVectorsStayPending() {
        models.available = false;

        LoadReport report = load("items.csv", ITEMS, options());

        assertThat(report.vectorsOwed()).isEqualTo(3);
        assertThat(report.warnings()).anyMatch(warning -> warning.contains("chestnut embed"));
        assertThat(search("oak shelv").matches().getFirst().text()).isEqualTo("Oak Shelf");
    }

    @Test
    void textInSeveralRowsAndIndexes_isEmbeddedOnce() {
        load(
                "trips.csv",
                "origin,goal\nOslo,Bergen\nBergen,Oslo\nOslo,Oslo",
                LoadOptions.builder()
                        .indexes(List.of(
                                new IndexDefinition(List.of("origin"), true),
                                new IndexDefinition(List.of("goal"), true))));

        assertThat(models.embedded).containsExactlyInAnyOrder("Oslo", "Bergen");
    }

    @Test
    void afterAnEditAndAChangeOfModel_answersAreThoseOfAFreshLoad() {
        load("items.csv", ITEMS, options());
        load("items.csv", "id,name\n1,Steel Locker");
        restartWith(TestModels.OTHER_LETTERS);
        catchUp();
        load("fresh.csv", ITEMS.replace("Walnut Desk", "Steel Locker"), options());

        assertThat(status("items"))
                .returns(TestModels.OTHER_LETTERS, TableStatus::model)
                .returns(null, TableStatus::nextModel);
        assertThat(nearest("items", 24)).hasSize(3).isEqualTo(nearest("fresh", 24));
        assertThat(ranked("items")).doesNotContainKey("Walnut Desk").isEqualTo(ranked("fresh"));
        assertThatThrownBy(() -> nearest("items", 16))
                .hasMessageContaining("16")
                .hasMessageContaining("24");
    }

    @Test
    void untilTheNewModelsVectorsAreWhole_theOldOnesAnswer() {
        load("items.csv", ITEMS, options());
        Map<String, Double> before = nearest("items", 16);
        restartWith(TestModels.OTHER_LETTERS);
        load("items.csv", ITEMS, options().waitForVectors(false));

        assertThat(status("items"))
                .returns(TestModels.LETTERS, TableStatus::model)
                .returns(TestModels.OTHER_LETTERS, TableStatus::nextModel);
        assertThat(nearest("items", 16)).isEqualTo(before);
    }

    @Test
    void tables_keepTheirOwnModels_whenNoneIsNamed() {
        load("items.csv", ITEMS, options());
        restartWith(TestModels.OTHER_LETTERS);
        load("others.csv", ITEMS, options());
        restartWith(null);
        load("others.csv", "id,name\n4,Steel Locker");

        assertThat(nearest("items", 16)).hasSize(3);
        assertThat(nearest("others", 24)).hasSize(4);
    }

    @Test
    void anotherModelUnderTheSameName_isNotMixedIn() {
        load("items.csv", ITEMS, options());
        models.revision = "2";
        restart();
        assertThat(search("oak shelv").warnings()).anyMatch(warning -> warning.contains("has changed"));

        assertThat(catchUp().vectorsAdded()).isEqualTo(3);
        assertThat(search("oak shelv").warnings()).isEmpty();
    }

    @Test
    void lastRowOfALoad_isFoundAtOnce_andVectorsOfTheWrongSizeAreReported() {
        load(
                "items.csv",
                IntStream.rangeClosed(1, 300)
                        .mapToObj(id -> id + ",Panel " + id)
                        .collect(joining("\n", "id,name\n", "")),
                options());
        assertThat(search("Panel 300").matches().getFirst().text()).isEqualTo("Panel 300");
        assertThat(nearest("items", 16)).hasSize(10);

        models.fault = vectors ->
                vectors.stream().map(vector -> TestModels.letters("x", 5)).toList();
        assertThatThrownBy(() -> load("items.csv", "id,name\n301,Steel Locker"))
                .hasMessageContaining("5")
                .hasMessageContaining("16");
        assertThat(status("items")).returns(301L, TableStatus::rows).returns(1L, TableStatus::vectorsOwed);

        models.fault = UnaryOperator.identity();
        assertThat(catchUp().vectorsAdded()).isEqualTo(1);
    }

    @Test
    void identifiers_areNeitherPendingNorEmbeddedNorMissed() {
        assertThat(load("contacts.csv", CONTACTS, LoadOptions.builder().waitForVectors(false))
                        .vectorsOwed())
                .isEqualTo(2);
        assertThat(status("contacts")).returns(6L, TableStatus::values).returns(2L, TableStatus::vectorsOwed);
        assertThat(search("bo lund").warnings()).singleElement().asString().contains("2 values with no vector yet");
        models.embedded.clear();

        assertThat(catchUp().vectorsAdded()).isEqualTo(2);

        assertThat(models.embedded).containsExactlyInAnyOrder("Ada Byrne", "Bo Lund");
        assertThat(nearest("contacts", 16)).containsOnlyKeys("Ada Byrne", "Bo Lund");
        assertThat(chestnut.check(TENANT, Progress.NONE).tables())
                .singleElement()
                .satisfies(table -> {
                    assertThat(table.faults()).isEmpty();
                    assertThat(table.vectorsOwed()).isZero();
                });
        assertThat(search("(212) 555-0177").verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(load("contacts.csv", CONTACTS, LoadOptions.builder().waitForVectors(false))
                        .vectorsOwed())
                .isZero();
    }

    @Test
    void identifiers_areNotPending_duringABackfillOrAChangeOfModel() {
        load("contacts.csv", CONTACTS);
        putSchema("contacts", """
                {'fields': [{'name': 'name', 'indexed': true}, {'name': 'phone', 'indexed': true},
                            {'name': 'email', 'indexed': true}], 'query-indexes': [['name', 'email']]}""");
        assertThat(status("contacts").backfill()).isNotNull();
        assertThat(status("contacts").vectorsOwed()).isZero();
        assertThat(search("bo lund").warnings()).isEmpty();

        restartWith(TestModels.OTHER_LETTERS);
        load("contacts.csv", CONTACTS, LoadOptions.builder().waitForVectors(false));
        assertThat(status("contacts").vectorsOwed()).isEqualTo(2);
        assertThat(catchUp().vectorsAdded()).isEqualTo(2);
        assertThat(status("contacts").nextModel()).isNull();
    }

    @Test
    void identifiersAlone_needNoModel() {
        load("contacts.csv", CONTACTS);
        models.available = false;
        restart();

        assertThat(List.of(
                        load("contacts.csv", "name,phone,email\n,212-555-0179,"),
                        load(
                                "parcels.csv",
                                "parcel,sender\nSO-2030-00952,ada@example.org",
                                LoadOptions.builder().waitForVectors(false))))
                .allSatisfy(report -> {
                    assertThat(report.vectorsOwed()).isZero();
                    assertThat(report.warnings()).isEmpty();
                });
        assertThat(chestnut.search(SCOPE, SearchRequest.of("so-2030-00952").withSchema("parcels")))
                .returns(Verdict.MATCHED, SearchResult::verdict)
                .returns(List.of(), SearchResult::warnings);
        assertThat(nearest("parcels", 16)).isEmpty();
        assertThat(chestnut.check(TENANT, Progress.NONE).clean()).isTrue();
    }

    private Map<String, Double> nearest(String schema, int dimensions) {
        return scores(chestnut.nearest(
                SCOPE, new NearestRequest(List.of(TestModels.letters("walnut desk", dimensions)), schema, null, 10)));
    }

    private Map<String, Double> ranked(String schema) {
        return scores(chestnut.search(SCOPE, SearchRequest.of("walnut desk").withSchema(schema))
                .matches());
    }

    private static Map<String, Double> scores(List<Match> matches) {
        return matches.stream().collect(toMap(Match::text, Match::score));
    }

    private static LoadOptions.Builder options() {
        return LoadOptions.builder().key(List.of("id")).indexes(List.of(new IndexDefinition(List.of("name"), true)));
    }
}
