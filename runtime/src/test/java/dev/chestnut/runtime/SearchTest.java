package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Match;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import dev.chestnut.api.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

public class SearchTest extends SearchFixture {
    private static final String STREETS = "id,name,town\n1,LARCH ST,Elmby\n2,LARCH ST,Orrin\n3,BIRCH ST,Orrin\n";

    @Override
    protected String model() {
        return TestModels.LETTERS;
    }

    @Test
    void matchComesWithItsRows() {
        load("streets.csv", STREETS, keyed());

        SearchResult result = search(SearchRequest.of("LARCH ST").withRows(1));

        assertThat(result.verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(result.warnings()).isEmpty();
        assertThat(best(result))
                .isEqualTo(new Match(
                        "streets",
                        "name",
                        List.of("LARCH ST"),
                        "LARCH ST",
                        1,
                        2,
                        List.of(Map.of("id", 1, "name", "LARCH ST", "town", "Elmby")),
                        null,
                        null));
        assertThat(result.matches())
                .isSortedAccordingTo(Comparator.comparingDouble(Match::score).reversed());
    }

    @Test
    void exactValueComesFirstAmongManyThatLookTheSame() {
        String marks = ".-/:;!?+*#";
        load(
                "codes.csv",
                "name\n" + lines(99, n -> "oak" + marks.charAt(n / 10) + marks.charAt(n % 10) + "elm")
                        + "OAK ELM\noak elm\n",
                fuzzy("name"));

        assertThat(texts(search("oak elm"))).startsWith("oak elm");
        assertThat(texts(search("oak##elm"))).startsWith("oak##elm");
        assertThat(search("oak##elm").matches())
                .filteredOn(match -> match.score() == 1)
                .hasSize(1);
    }

    @Test
    void compositeValueIsFoundExactly() {
        load("streets.csv", STREETS, fuzzy("town,name"));

        Match match = best(search(SearchRequest.of("LARCH ST Orrin").withIndex("town, name")));

        assertThat(match.indexValue()).containsExactly("LARCH ST", "Orrin");
        assertThat(match.score()).isEqualTo(1);
    }

    @Test
    void indexIsFoundByANameThatHoldsAComma() {
        putSchema("staff", "{'fields': [{'name': 'surname, given', 'indexed': true}]}");
        write("staff", List.of(Map.of("surname, given", "Okafor, Maria")));

        assertThat(texts(search(SearchRequest.of("maria okafor").withIndex("surname, given"))))
                .containsExactly("Okafor, Maria");
    }

    @Test
    void everySchemaIsSearchedUnlessOneIsNamed() {
        load("streets.csv", STREETS);
        load("firms.csv", "title\nFernway Mills\n");

        assertThat(best(search("fernway mils")).schemaName()).isEqualTo("firms");
        assertThat(best(search("birch street")).schemaName()).isEqualTo("streets");
        assertThat(search(SearchRequest.of("fernway mils").withSchema("streets"))
                        .verdict())
                .isEqualTo(Verdict.NONE);
    }

    @Test
    void onlyAnotherAnswerMakesItAmbiguous() {
        load("depots.csv", "name\nELM DEPOT 1\nELM DEPOT 2\nFernway Mills\n");
        load("firms.csv", "name\nFERNWAY MILLS\n");

        assertThat(search("elm depot").verdict()).isEqualTo(Verdict.AMBIGUOUS);
        assertThat(search(SearchRequest.of("elm depot").withLimit(1)).verdict()).isEqualTo(Verdict.AMBIGUOUS);
        assertThat(search("fernway mills").verdict()).isEqualTo(Verdict.MATCHED);
    }

    @Test
    void minimumScoreCutsTheList() {
        load("streets.csv", STREETS);

        assertThat(texts(search(SearchRequest.of("larch st").withMinScore(0.995))))
                .containsExactly("LARCH ST");
    }

    @Test
    void explanationIsGivenWhenAskedFor() {
        load("streets.csv", STREETS);

        assertThat(best(search(SearchRequest.of("larch street").withExplanations()))
                        .explanation())
                .containsIgnoringCase("street");
        assertThat(best(search(SearchRequest.of("birch orrin").withExplanations()))
                        .explanation())
                .isEqualTo("\"birch\" in name, \"orrin\" in town");
    }

    @Test
    void editedAndDeletedValuesAreNeverReturned() {
        load("goods.csv", "id,name\n1,Walnut Desk\n2,Walnut Shelf\n3,Walnut Stool\n", keyed());

        write("goods", List.of(Map.of("id", 1, "name", "Steel Locker")));
        chestnut.delete(SCOPE, "goods", where("id", "eq", 2));

        assertThat(texts(search("Walnut Desk"))).containsExactlyInAnyOrder("Walnut Stool", "Steel Locker");
        assertThat(column("{ goods(where: {name: {matches: \"Walnut Desk\"}}, min_score: 0) { name } }"))
                .containsExactlyInAnyOrder("Walnut Stool", "Steel Locker");
        assertThat(texts(nearest("goods", "Walnut Desk", 5))).containsExactlyInAnyOrder("Walnut Stool", "Steel Locker");
    }

    @Test
    void deadValuesDoNotCrowdOutLiveOnes() {
        load(
                "goods.csv",
                "id,name\n" + lines(400, n -> n + ",Oak Panel " + n) + "999,Large Oak Wall Panelling\n",
                keyed());

        chestnut.delete(SCOPE, "goods", where("id", "lt", 999));

        assertThat(texts(search("oak panel"))).containsExactly("Large Oak Wall Panelling");
        assertThat(texts(nearest("goods", "oak panel", 5))).containsExactly("Large Oak Wall Panelling");
    }

    @Test
    void spellingAnswersWhileVectorsArePending() {
        load("streets.csv", STREETS, fuzzy("name").waitForVectors(false));

        SearchResult result = search("larch street");
        assertThat(texts(result)).startsWith("LARCH ST");
        assertThat(result.warnings()).singleElement().asString().contains("2 values", "spelling", "chestnut embed");

        catchUp();
        assertThat(search("larch street").warnings()).isEmpty();
    }

    @Test
    void spellingAnswersWhenTheModelCannotBeHad() {
        load("streets.csv", STREETS);
        models.available = false;
        restart();

        SearchResult result = search("larch street");

        assertThat(texts(result)).startsWith("LARCH ST");
        assertThat(result.warnings()).singleElement().asString().contains("spelling", "can't be had");
    }

    @Test
    void indexThatIsStillBeingFilledIsAnsweredFromTheRows() {
        String schema = "{'name': 'streets', 'fields': [{'name': 'name', 'type': 'string'}]%s}";
        putSchema("streets", schema.formatted(""));
        write("streets", List.of(Map.of("name", "LARCH ST"), Map.of("name", "BIRCH ST")));
        putSchema("streets", schema.formatted(", 'indexes': ['name']"));

        SearchResult result = search("larch street");

        assertThat(texts(result)).startsWith("LARCH ST");
        assertThat(result.warnings()).anyMatch(warning -> warning.contains("still being indexed"));
    }

    @Test
    void vectorsAloneGetPlainCosine() {
        load("streets.csv", STREETS, fuzzy("name"));
        float[] asked = TestModels.letters("larch", 16);
        float[] stored = TestModels.letters("LARCH ST", 16);
        double cosine =
                IntStream.range(0, 16).mapToDouble(i -> asked[i] * stored[i]).sum();
        float[] longer = asked.clone();
        IntStream.range(0, 16).forEach(i -> longer[i] *= 3);

        List<Match> matches = chestnut.nearest(SCOPE, new NearestRequest(List.of(longer), "streets", null, 1));

        assertThat(texts(matches)).containsExactly("LARCH ST");
        assertThat(matches.getFirst().score()).isCloseTo(cosine, within(1e-4));
    }

    @Test
    void unusableVectorsAreRefused() {
        load("streets.csv", STREETS);

        assertThatThrownBy(() -> chestnut.nearest(
                        SCOPE, new NearestRequest(List.of(TestModels.letters("larch", 24)), "streets", null, 1)))
                .isInstanceOf(ChestnutException.class)
                .hasMessageContainingAll("24", "16");
        assertThatThrownBy(
                        () -> chestnut.nearest(SCOPE, new NearestRequest(List.of(new float[16]), "streets", null, 1)))
                .hasMessageContaining("not only zeros");
    }

    @Test
    void mistakesNameTheirCause() {
        assertThatThrownBy(() -> search("larch")).hasMessageContaining("chestnut load");
        load("streets.csv", STREETS, fuzzy("name"));
        SearchRequest larch = SearchRequest.of("larch");

        assertThatThrownBy(() -> search(" \u00a0")).hasMessageContaining("blank");
        assertThatThrownBy(() -> search("x".repeat(5000))).hasMessageContaining("4,096");
        assertThatThrownBy(() -> search(larch.withSchema("street"))).hasMessageContaining("\"streets\"");
        assertThatThrownBy(() -> search(larch.withIndex("nane"))).hasMessageContaining("\"name\"");
        assertThatThrownBy(() -> search(larch.withIndex("town"))).hasMessageContaining("`match: town`");
        assertThatThrownBy(() -> search(larch.withLimit(0))).hasMessageContaining("limit");
        assertThatThrownBy(() -> search(larch.withMinScore(50))).hasMessageContaining("0 to 1");
    }

    @Test
    void oddTextsAreJustTexts() {
        load("odd.csv", "name,note\n???,a\n東京タワー,b\n🙂,c\nname:* AND (,d\n", fuzzy("name", "note"));

        for (String text : List.of("???", "東京タワー", "🙂", "name:* AND (")) {
            assertThat(texts(search(text))).startsWith(text);
        }
        assertThat(search(lines(400, SearchFixture::word)).verdict()).isEqualTo(Verdict.NONE);
    }

    private List<Match> nearest(String schema, String text, int limit) {
        return chestnut.nearest(SCOPE, new NearestRequest(List.of(TestModels.letters(text, 16)), schema, null, limit));
    }
}
