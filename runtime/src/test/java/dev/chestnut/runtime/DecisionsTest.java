package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.Decision;
import dev.chestnut.api.DuplicateGroup;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.DuplicatesResult;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Match;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.RowMatch;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import dev.chestnut.api.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Decisions are kept, and every way of finding rows follows them. */
public class DecisionsTest extends SearchFixture {
    private static final String FIRMS = """
            id,name,city
            1,Harbour Books,Leeds
            2,Harbour Books,York
            3,Zenith Milling,Hull
            4,Tolliver Fund II,Bath
            5,Quince Bakery,Ely
            """;
    private static final MatchRequest BY_NAME = MatchRequest.of("firms").withOn(pairings("name=name"));
    private static final MatchRequest BY_BOTH = BY_NAME.withOn(pairings("name=name", "city=city"));

    private void loadFirms() {
        load("firms.csv", FIRMS, fuzzy("name").key(List.of("id")));
    }

    private static Decision named(String name, int id, boolean same) {
        return Decision.ofInput(Map.of("name", name), Map.of("id", id), same);
    }

    private static Decision rows(int id, int other, boolean same) {
        return Decision.ofRows(Map.of("id", id), Map.of("id", other), same);
    }

    private void put(Decision... decisions) {
        assertThat(chestnut.decisions().put(SCOPE, "firms", List.of(decisions))).hasSameSizeAs(decisions);
    }

    private List<Decision> list() {
        return chestnut.decisions().list(SCOPE, "firms");
    }

    private void undoAll() {
        List<String> ids = list().stream().map(Decision::id).toList();
        assertThat(chestnut.decisions().delete(SCOPE, "firms", ids)).isEqualTo(ids.size());
    }

    private RowMatch match(MatchRequest request, String name, String city) {
        return chestnut.match(SCOPE, request, List.of(Map.of("name", name, "city", city)))
                .getFirst();
    }

    private static List<Object> ids(List<Match> matches) {
        return matches.stream()
                .flatMap(match -> match.rows().stream())
                .map(row -> row.get("id"))
                .toList();
    }

    private DuplicatesResult duplicates() {
        return chestnut.duplicates(SCOPE, DuplicatesRequest.of("firms"), Progress.NONE);
    }

    private List<List<Integer>> groups() {
        return duplicates().groups().stream()
                .map(group -> group.rows().stream()
                        .map(row -> (Integer) row.get("id"))
                        .sorted()
                        .toList())
                .toList();
    }

    @Test
    void decision_isListed_putBack_andUndone() {
        loadFirms();
        put(named("Old Mill Co", 3, true).orBy("ann"), rows(1, 2, false));
        restart();
        List<Decision> listed = list();

        assertThat(listed).extracting(Decision::row).containsExactly(Map.of("id", 3), Map.of("id", 1));
        assertThat(listed.getFirst().input()).isEqualTo(Map.of("name", "Old Mill Co"));
        assertThat(listed.getFirst().by()).isEqualTo("ann");
        assertThat(Instant.parse(listed.getFirst().at())).isAfter(Instant.EPOCH);

        undoAll();
        assertThat(list()).isEmpty();
        assertThat(search("Old Mill Co").decided()).isFalse();
        put(listed.toArray(Decision[]::new));
        assertThat(list()).isEqualTo(listed);
    }

    @Test
    void laterAnswer_replacesTheEarlier() {
        loadFirms();
        put(named("Old Mill Co", 3, true), named("Old Mill Co", 4, false), rows(1, 2, true));
        put(named("OLD  MILL CO", 4, true), rows(2, 1, false));

        assertThat(list()).extracting(Decision::same).containsExactly(true, false);
        assertThat(best(search("Old Mill Co")).text()).isEqualTo("Tolliver Fund II");
    }

    @Test
    void chosenRow_isShownByTheFieldThatWasDecided_thoughAnotherIsMoreAlike() {
        load("firms.csv", "id,name,city\n1,Zenith Mills,Salem\n2,Harbour Books,Dover\n", keyed());
        put(named("Salem Stationers", 1, true));

        assertThat(best(search("Salem Stationers")).text()).isEqualTo("Zenith Mills");
    }

    @Test
    void faultyDecision_storesNone() {
        loadFirms();

        assertThatThrownBy(() -> put(named("a", 1, true), named("b", 99, true)))
                .hasMessage("Decision 2: \"firms\" has no row {\"id\":99}. Nothing was stored.");
        assertThatThrownBy(() -> put(Decision.ofInput(Map.of("nme", "a"), Map.of("id", 1), true)))
                .hasMessageContaining("no field \"nme\"");
        assertThatThrownBy(() -> put(Decision.ofInput(Map.of("name", "a"), Map.of("name", "Harbour Books"), true)))
                .hasMessageContaining("2 rows");
        assertThatThrownBy(() -> put(named(" ", 1, true))).hasMessageContaining("blank");
        assertThat(list()).isEmpty();
    }

    @Test
    void decision_outlastsARenameAndAReplacement_isReportedWithoutItsRow_andGoesWithItsTable() {
        loadFirms();
        put(named("Old Mill Co", 3, true), named("Cakes", 5, true));
        load(
                "firms.csv",
                "id,name,city\n3,Zenith Mills,Hull\n",
                keyed().replace(true).yes(true));
        putSchema(
                "firms",
                "{'name': 'firms', 'fields': [{'name': 'no', 'renamed_from': 'id', 'type': 'integer', 'primary_key': true},"
                        + " {'name': 'title', 'renamed_from': 'name', 'indexed': true}, {'name': 'city'}]}");
        catchUp();

        assertThat(best(search("Old Mill Co")).text()).isEqualTo("Zenith Mills");
        assertThat(search("Cakes").decided()).isFalse();
        assertThat(list()).extracting(Decision::gone).containsExactly(false, true);
        assertThat(list().getLast().input()).isEqualTo(Map.of("title", "Cakes"));
        put(list().toArray(Decision[]::new));

        assertThat(chestnut.schemas().delete(TENANT, "firms", Long.MAX_VALUE)).isEqualTo(1);
        loadFirms();
        assertThat(list()).isEmpty();
    }

    @Test
    void rowWithoutAKey_isKnownByItsCells() {
        load("firms.csv", "name,city\nZenith Milling,Hull\nQuince Bakery,\n", fuzzy("name"));
        put(Decision.ofInput(Map.of("name", "Cakes"), Map.of("name", "Quince Bakery"), true));
        load(
                "firms.csv",
                "name,city\nQuince Bakery,Ely\nQuince Bakery,\nAcme,Hull\n",
                LoadOptions.builder().replace(true).yes(true));

        assertThat(best(search("cakes")).rows())
                .singleElement()
                .satisfies(row -> assertThat(row).containsEntry("city", null));
        assertThat(match(BY_BOTH, "cakes", "Hull").matches().getFirst().decided())
                .isTrue();
        assertThat(list()).extracting(Decision::gone).containsExactly(false);
    }

    @Test
    void same_settlesEveryLookup_whateverTheCaseOrSpacing_andOverridesAConflict() {
        loadFirms();
        put(named("Tolliver Fund III", 4, true), named("The Bookshop", 2, true));

        SearchResult found = search(" tolliver   FUND iii");
        assertThat(found.verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(found.decided()).isTrue();
        assertThat(best(found).score()).isEqualTo(1);
        assertThat(ids(List.of(best(search("the bookshop"))))).containsExactly(2);
        assertThat(column("{ firms(where: {name: {matches: \"THE bookshop\"}}) { id } }"))
                .containsExactly(2);
        assertThat(column("{ firms_aggregate(where: {name: {matches: \"THE bookshop\"}}) { count } }"))
                .hasToString("[1]");
        for (MatchRequest request : List.of(BY_NAME, BY_BOTH, BY_BOTH.withExplain(true), BY_NAME.withOneToOne(true))) {
            RowMatch match = match(request, "TOLLIVER fund  III", "Ely");
            assertThat(match.verdict()).isEqualTo(Verdict.MATCHED);
            assertThat(match.decided()).isTrue();
            assertThat(match.usefulness()).isZero();
            assertThat(ids(match.matches())).containsExactly(4);
        }
    }

    @Test
    void same_givesNoRowThatTheCallRulesOut_andSaysNothingOfOtherInputs() {
        loadFirms();
        put(
                named("The Bookshop", 2, true),
                Decision.ofInput(Map.of("name", "Cakes", "city", "Ely"), Map.of("id", 5), true));

        assertThat(ids(search(SearchRequest.of("The Bookshop").withWhere(where("city", "eq", "Hull")))
                        .matches()))
                .doesNotContain(2);
        assertThat(match(BY_NAME.withSame(pairings("city=city")), "The Bookshop", "Hull")
                        .decided())
                .isFalse();
        assertThat(match(BY_BOTH, "Cakes", "ELY").decided()).isTrue();
        assertThat(match(BY_BOTH, "Cakes", "Hull").decided()).isFalse();
        assertThat(search("Cakes").decided()).isFalse();
    }

    @Test
    void not_removesTheRow_andTheOthersAreJudgedWithoutIt() {
        loadFirms();
        assertThat(match(BY_NAME, "Harbour Books", "").verdict()).isEqualTo(Verdict.AMBIGUOUS);
        put(named("harbour books", 1, false), named("Quince Bakery", 5, false));

        assertThat(ids(search("Harbour Books").matches())).startsWith(2).doesNotContain(1);
        assertThat(search("Quince Bakery").verdict()).isEqualTo(Verdict.NONE);
        assertThat(column("{ firms(where: {name: {matches: \"Harbour Books\"}}) { id } }"))
                .containsExactly(2);
        for (MatchRequest request : List.of(BY_NAME, BY_BOTH)) {
            RowMatch match = match(request, "Harbour Books", "");
            assertThat(match.verdict()).isEqualTo(Verdict.MATCHED);
            assertThat(match.decided()).isTrue();
            assertThat(ids(match.matches())).containsExactly(2);
        }
    }

    @Test
    void oneToOne_givesAChosenRowToNoOtherInput() {
        loadFirms();
        put(named("Cakes", 5, true));
        List<Map<String, String>> inputs =
                List.of(Map.of("name", "Quince Bakery", "city", "Ely"), Map.of("name", "Cakes", "city", "Bath"));

        for (MatchRequest request : List.of(BY_NAME, BY_BOTH)) {
            assertThat(chestnut.match(SCOPE, request.withOneToOne(true), inputs))
                    .extracting(RowMatch::verdict)
                    .containsExactly(Verdict.NONE, Verdict.MATCHED);
        }
    }

    @Test
    void duplicates_neitherJoinsWhatWasParted_norPartsWhatWasJoined() {
        load("firms.csv", FIRMS + "6,Quince Bakery,Ely\n7,Quince Bakery,Ely\n8,Quince  Bakery,ELY\n", keyed());
        assertThat(groups()).contains(List.of(5, 6, 7, 8));

        put(rows(5, 6, false), rows(5, 7, false), rows(3, 4, true));
        assertThat(groups())
                .contains(List.of(3, 4))
                .anyMatch(group -> group.containsAll(List.of(6, 7)))
                .noneMatch(group -> group.contains(5) && (group.contains(6) || group.contains(7)));
        DuplicateGroup joined = duplicates().groups().stream()
                .filter(group ->
                        group.rows().stream().anyMatch(row -> row.get("id").equals(3)))
                .findFirst()
                .orElseThrow();
        assertThat(joined.verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(joined.decided()).isTrue();

        put(rows(4, 5, true), rows(3, 5, false));
        assertThat(groups()).anyMatch(group -> group.containsAll(List.of(4, 5)) && !group.contains(3));
        assertThat(duplicates().summary().warnings()).singleElement().asString().contains("contradict");
    }

    @Test
    void decisions_teachTheWeightsOfASingleRow_untilTheyAreUndone() {
        load("firms.csv", "id,name,city\n" + lines(60, n -> n + "," + word(n) + " Ltd," + word(n + 100)), keyed());
        double before = match(BY_BOTH, word(60) + " Ltd", "Elsewhere")
                .matches()
                .getFirst()
                .score();

        for (boolean same : List.of(true, false)) {
            put(IntStream.rangeClosed(1, 30)
                    .mapToObj(n -> Decision.ofInput(
                            Map.of("name", word(n) + " Ltd", "city", "Elsewhere"), Map.of("id", n), same))
                    .toArray(Decision[]::new));
            RowMatch match = match(BY_BOTH, word(60) + " Ltd", "Elsewhere");
            assertThat(match.decided()).isFalse();
            assertThat(Double.compare(match.matches().getFirst().score(), before))
                    .isEqualTo(same ? 1 : -1);
        }
        undoAll();
        assertThat(match(BY_BOTH, word(60) + " Ltd", "Elsewhere")
                        .matches()
                        .getFirst()
                        .score())
                .isEqualTo(before);
    }

    @Test
    void decisionsMadeAtOnce_areAllKept() {
        loadFirms();
        Stream.iterate(0, n -> n + 1).limit(40).toList().parallelStream()
                .forEach(n -> put(named("Alias", n % 5 + 1, false), named(word(n), 1, true)));

        assertThat(list()).hasSize(45);
    }
}
