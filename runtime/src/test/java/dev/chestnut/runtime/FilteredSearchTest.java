package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.Match;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import dev.chestnut.core.model.ModelChoice;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A filter applies before the best are picked, in {@code search} and in GraphQL's {@code matches}. */
public class FilteredSearchTest extends SearchFixture {
    private static final String SHOPS = """
            id,name,town,staff
            1,Corner Bakery,Elmby,3
            2,Corner Bakery,Orrin,9
            3,Harbour Books,Orrin,5
            4,Corner Bakery,,1
            """;

    @Override
    protected String model() {
        return TestModels.LETTERS;
    }

    @Test
    void narrowFilterFillsTheLimit() {
        load(
                "wood.csv",
                "name,depot\n" + lines(5000, n -> "Oak Panel " + n + ",A") + lines(6, n -> "Oak Plank " + n + ",B"),
                fuzzy("name"));

        SearchResult result = search(SearchRequest.of("oak panel")
                .withWhere(where("depot", "eq", "B"))
                .withLimit(5));

        assertThat(texts(result)).hasSize(5).allMatch(text -> text.startsWith("Oak Plank"));
        assertThat(result.warnings()).isEmpty();
        assertThat(
                        column(
                                "{ wood(where: {name: {matches: \"oak panel\"}, depot: {eq: \"B\"}}, limit: 5, min_score: 0) { depot } }"))
                .containsExactly("B", "B", "B", "B", "B");
    }

    @Test
    void broadFilterWidensTheCandidates() {
        load(
                "wood.csv",
                "name,depot\n" + lines(600, n -> "Oak Panel " + n + ",A") + lines(1200, n -> word(n) + ",B")
                        + "Old Oak Wall Panelling,B\n",
                fuzzy("name", "depot"));
        SearchRequest byDepot = SearchRequest.of("A").withIndex("depot");

        assertThat(texts(search(byDepot.withWhere(where("depot", "eq", "B"))))).doesNotContain("A");
        assertThat(texts(search(byDepot.withWhere(where("depot", "in", List.of("A", "B"))))))
                .startsWith("A");

        SearchResult result = search(SearchRequest.of("oak panel").withWhere(where("depot", "eq", "B")));

        assertThat(texts(result))
                .hasSize(10)
                .startsWith("Old Oak Wall Panelling")
                .noneMatch(text -> text.startsWith("Oak Panel"));
    }

    @Test
    void rowsAndTheirCountRespectTheFilter() {
        load("shops.csv", SHOPS, keyed());

        Match match = best(search(SearchRequest.of("corner bakry")
                .withWhere(where("staff", "gt", 2))
                .withRows(1)));

        assertThat(match.rowCount()).isEqualTo(2);
        assertThat(match.rows()).extracting(row -> row.get("id")).containsExactly(1);
    }

    @Test
    void filterMayItselfHoldMatches() {
        load("shops.csv", SHOPS, keyed());

        Match match = best(search(SearchRequest.of("corner bakery").withWhere(where("town", "matches", "orin"))));

        assertThat(match.rows()).extracting(row -> row.get("id")).containsExactly(2);
    }

    @Test
    void filterMayHoldMatchesUnderNotAndOr() {
        load("shops.csv", SHOPS, keyed());
        SearchRequest bakery = SearchRequest.of("corner bakery");
        Map<String, ?> inOrrin = where("town", "matches", "orin");

        assertThat(best(search(bakery.withWhere(Map.of("not", inOrrin)))).rows())
                .extracting(row -> row.get("id"))
                .containsExactly(1, 4);
        assertThat(best(search(bakery.withWhere(Map.of("or", List.of(inOrrin, where("staff", "eq", 1))))))
                        .rows())
                .extracting(row -> row.get("id"))
                .containsExactly(2, 4);
    }

    @Test
    void valuesThatMeanTheTextAsAWholePassHoweverManyTheyAre() {
        restartWith(ModelChoice.NONE);
        load(
                "firms.csv",
                "name\n" + lines(250, n -> inMixedCase("fernway", n % 128) + " " + inMixedCase("mills", n / 128))
                        + lines(300, SearchFixture::word),
                fuzzy("name"));

        assertThat(column("{ firms_aggregate(where: {name: {matches: \"Fernway Mills Ltd\"}}) { count } }"))
                .containsExactly(250);
    }

    /** With a capital for each bit of the number. */
    private static String inMixedCase(String word, int number) {
        StringBuilder mixed = new StringBuilder();
        for (int i = 0; i < word.length(); i++) {
            mixed.append((number >> i & 1) == 1 ? Character.toUpperCase(word.charAt(i)) : word.charAt(i));
        }
        return mixed.toString();
    }

    @Test
    void filterChoosesTheTablesThatHaveItsFields() {
        load("shops.csv", SHOPS, keyed());
        load("firms.csv", "name\nCorner Bakery\n");
        SearchRequest request = SearchRequest.of("corner bakery");

        assertThat(search(request.withWhere(where("staff", "gt", 2))).matches())
                .extracting(Match::schemaName)
                .containsOnly("shops");
        assertThatThrownBy(() -> search(request.withWhere(where("staf", "gt", 2))))
                .hasMessageContaining("\"staff\"");
    }

    @Test
    void filterOverSeveralTablesTakesAFieldByEitherName() {
        putSchema("shops", "{'fields': [{'name': 'name', 'indexed': true}, {'name': 'post town'}]}");
        write("shops", List.of(Map.of("name", "Corner Bakery", "post town", "Orrin")));
        load("firms.csv", "name\nCorner Bakery\n");

        for (String field : List.of("post town", "post_town")) {
            SearchResult result = search(SearchRequest.of("corner bakery").withWhere(where(field, "eq", "Orrin")));

            assertThat(result.matches()).extracting(Match::schemaName).containsExactly("shops");
            assertThat(result.warnings()).isEmpty();
        }
    }

    @Test
    void spanningWordsRespectTheFilter() {
        load("shops.csv", SHOPS + "5,Corner Bakery,Orrin,2\n", keyed());

        Match match = best(search(SearchRequest.of("orrin corner bakery").withWhere(where("staff", "lt", 5))));

        assertThat(match.rows()).extracting(row -> row.get("id")).containsExactly(5);
    }

    @Test
    void spanningWordsAreFoundWhereEachIsCommon() {
        load(
                "goods.csv",
                "brand,title\n" + lines(300, n -> "Acme,Blue Kettle " + word(n))
                        + lines(300, n -> "Borel,Red Kettle " + word(n))
                        + lines(300, n -> "Acme,Red Toaster " + word(n)) + "Acme,Large Red Whistling Kettle\n");

        assertThat(best(search("acme red kettle")).indexValue()).containsExactly("Acme", "Large Red Whistling Kettle");
    }

    @Test
    void spanningWordsAreFoundWhenOneIsMisspelled() {
        load(
                "shops.csv",
                "name,town\nCouples Imitation,Rolla\n" + lines(300, n -> "Coul " + word(n) + ",Elmby")
                        + "Coulis,Rolla\n");

        assertThat(best(search("Coules Imitation Rolla")).indexValue()).containsExactly("Couples Imitation", "Rolla");
    }

    @Test
    void minScoreReplacesTheDefaultRule() {
        // To the model that counts letters, Harbour Books is close in meaning to a bakery.
        restartWith(TestModels.REAL);
        load("shops.csv", SHOPS, keyed());

        assertThat(column("{ shops(where: {name: {matches: \"corner bakry\"}}) { id } }"))
                .containsExactly(1, 2, 4);
        assertThat(column("{ shops(where: {name: {matches: \"corner bakry\"}}, min_score: 0) { id } }"))
                .containsExactly(1, 2, 4, 3);
        assertThat(column("{ shops(where: {name: {matches: \"lullaby\"}}) { id } }"))
                .isEmpty();
    }

    @Test
    void rowMustFitEveryMatchesCondition() {
        restartWith(TestModels.REAL);
        load("shops.csv", SHOPS, keyed());

        assertThat(column("{ shops(where: {name: {matches: \"corner bakry\"}, town: {matches: \"orin\"}}) { id } }"))
                .containsExactly(2);
    }

    @Test
    void manyValuesThatFitEquallyAreAllReturned() {
        load("wood.csv", "name\n" + lines(700, n -> "Oak Panel " + n) + lines(300, SearchFixture::word));

        assertThat(column("{ wood(where: {name: {matches: \"oak panel\"}}, limit: 1000) { name } }"))
                .hasSize(700)
                .doesNotHaveDuplicates()
                .allMatch(name -> name.toString().startsWith("Oak Panel"));
    }

    @Test
    void fieldWithoutAFuzzyIndexIsScanned() {
        load("shops.csv", SHOPS + lines(500, n -> (n + 10) + ",Shop," + word(n) + ",1"), fuzzy("name"));

        assertThat(column("{ shops(where: {town: {matches: \"elmbey\"}}, limit: 1) { id } }"))
                .containsExactly(1);
    }

    @Test
    void deleteRefusesAGuess() {
        load("shops.csv", SHOPS, keyed());
        Map<String, ?> guess = where("name", "matches", "bakery");

        assertThatThrownBy(() -> chestnut.delete(SCOPE, "shops", guess)).hasMessageContaining("\"matches\"");
        assertThatThrownBy(() -> chestnut.delete(SCOPE, "shops", Map.of("not", guess)))
                .hasMessageContaining("\"matches\"");
        assertThat(column("{ shops { id } }")).hasSize(4);
    }
}
