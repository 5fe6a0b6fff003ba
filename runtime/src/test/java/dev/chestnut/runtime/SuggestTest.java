package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.SuggestRequest;
import dev.chestnut.api.Suggestion;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

public class SuggestTest extends EngineTest {
    @BeforeEach
    protected void loadShops() {
        load(
                "shops.csv",
                "name,town\n" + "Marigold Coffee,Ely\n".repeat(3)
                        + "Marine Stores,Rye\nMarine Stores,Ely\nMario's,Rye\nOld Mariner,Rye\nMarina Hotel & Spa,Rye\nCafé Noël,Ely\nUnit 1204,Ely\n東京食堂,Ely\n");
    }

    @Test
    protected void commonerValuesComeFirstAndThenThoseThatStartSo() {
        assertThat(marked("mar"))
                .containsExactly(
                        "[Mar]igold Coffee", "[Mar]ine Stores", "[Mar]io's", "[Mar]ina Hotel & Spa", "Old [Mar]iner");
    }

    @Test
    protected void typosAreForgivenBehindExactValues() {
        assertThat(marked("marine")).containsExactly("[Marine] Stores", "Old [Marine]r", "[Marin]a Hotel & Spa");
        assertThat(marked("cofee mraig")).containsExactly("[Marig]old [Coffee]");
        assertThat(marked("unit 1205")).isEmpty();
    }

    @Test
    protected void onlyTheLastWordIsAPrefix() {
        assertThat(marked("marine s")).containsExactly("[Marine] [S]tores", "[Marina] Hotel & [S]pa");
        assertThat(marked("mar ")).isEmpty();
        assertThat(marked(" ")).isEmpty();
    }

    @Test
    protected void caseAccentsAndApostrophesDontCount() {
        assertThat(marked("CAFE noe")).containsExactly("[Café] [Noë]l");
        assertThat(marked("marios").getFirst()).isEqualTo("[Mario's]");
        assertThat(marked("食")).containsExactly("東京[食]堂");
    }

    @Test
    protected void hyphenatedWordsMayBeTypedAsOne() {
        write("shops", List.of(Map.of("name", "The Tip-Top Shop")));

        assertThat(marked("tipto")).containsExactly("The [Tip-To]p Shop");
        assertThat(marked("tip-to")).containsExactly("The [Tip]-[To]p Shop");
    }

    @Test
    protected void oneWordMayBeTypedAsSeveral() {
        write(
                "shops",
                List.of(
                        Map.of("name", "McDonald's"),
                        Map.of("name", "Chicago O'Hare Airport"),
                        Map.of("name", "JCPenney")));

        assertThat(marked("mc don")).containsExactly("[McDon]ald's");
        assertThat(marked("mc donlads")).containsExactly("[McDonald's]");
        assertThat(marked("o hare")).containsExactly("Chicago [O'Hare] Airport");
        assertThat(marked("chicgo o hare air")).containsExactly("[Chicago] [O'Hare] [Air]port");
        assertThat(marked("j c pen")).containsExactly("[JCPen]ney");
        assertThat(marked("mc don ")).isEmpty();
        assertThat(marked("a marine")).isEmpty();
        assertThat(marked("unit 12 04")).isEmpty();
    }

    @Test
    protected void aFilterAppliesToValuesAndCounts() {
        SuggestRequest request = SuggestRequest.of("mar").withWhere(Map.of("town", Map.of("eq", "Ely")));

        assertThat(chestnut.suggest(SCOPE, request))
                .extracting(Suggestion::rowCount)
                .containsExactly(3L, 1L);
        assertThatThrownBy(() -> chestnut.suggest(SCOPE, request.withLimit(0))).hasMessageContaining("limit");
    }

    @Test
    protected void writesAndDeletesAreSeenAtOnce() {
        assertThat(marked("marig").getFirst()).isEqualTo("[Marig]old Coffee");

        write("shops", List.of(Map.of("name", "Marigny")));
        assertThat(marked("marig")).startsWith("[Marig]old Coffee", "[Marig]ny");

        chestnut.delete(SCOPE, "shops", Map.of("town", Map.of("eq", "Ely")));
        assertThat(marked("marig")).startsWith("[Marig]ny").doesNotContain("[Marig]old Coffee");
    }

    @Test
    protected void afterAnyWrites_theAnswersAreThoseOfAFreshReading() {
        Random random = new Random(5);
        IntFunction<Map<String, Object>> row = id -> Map.of(
                "id",
                id,
                "name",
                "Mar%s %s".formatted(random.nextInt(60), random.nextInt(9)),
                "size",
                random.nextInt(3));
        load(
                "mills.csv",
                "id,name,size\n0,Mar Mill,1\n",
                LoadOptions.builder().key(List.of("id")).indexes(List.of(new IndexDefinition(List.of("name"), true))));
        write("mills", IntStream.range(0, 600).mapToObj(row).toList());
        for (int round = 0; round < 40; round++) {
            // A write of many rows is more than the store remembers.
            int rows = round == 20 ? 2_500 : 1 + random.nextInt(3);
            write("mills", random.ints(rows, 0, 3_000).mapToObj(row).toList());
            chestnut.delete(SCOPE, "mills", Map.of("id", Map.of("eq", random.nextInt(600))));
            Map<String, ?> where = Map.of("size", Map.of("gte", round % 2));
            SuggestRequest request =
                    SuggestRequest.of("mar").withSchema("mills").withLimit(1 + 25 * round);

            // A filter that has not been seen before has nothing kept for it.
            Map<String, ?> same = Map.of("size", Map.of("gte", round % 2, "lt", 10 + round));
            assertThat(chestnut.suggest(SCOPE, request.withWhere(where)))
                    .isNotEmpty()
                    .isEqualTo(chestnut.suggest(SCOPE, request.withWhere(same)));
        }
    }

    private List<String> marked(String typed) {
        return chestnut.suggest(SCOPE, SuggestRequest.of(typed)).stream()
                .map(found -> found.parts().stream()
                        .map(part -> part.marked() ? "[" + part.text() + "]" : part.text())
                        .collect(Collectors.joining()))
                .toList();
    }
}
