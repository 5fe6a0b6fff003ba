package dev.chestnut.runtime;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Match;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.TableStatus;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows are replaced, deleted and swapped, and nothing stale is left to find. */
public class RowChangeTest extends EngineTest {
    private static final String DESKS = "id,name,city\n1,Walnut Desk,Oslo\n2,Oak Shelf,Oslo\n3,Pine Bench,Bergen";
    private static final String NAMES = "{ items(limit: 0) { name } }";

    @Override
    protected String model() {
        return TestModels.LETTERS;
    }

    @Test
    void rowsThatShareAnIndexValue_areAllKept() {
        load("items.csv", DESKS, keyed());

        assertThat(column("{ items(where: {city: {eq: \"Oslo\"}}) { id } }")).containsExactly(1, 2);
    }

    @Test
    void sameKey_replacesTheRowInEveryIndex() {
        load("items.csv", DESKS, keyed());

        assertThat(load("items.csv", "id,name,city\n1,Steel Locker,Bergen").replaced())
                .isEqualTo(1);

        assertThat(column("{ items(where: {city: {eq: \"Oslo\"}}) { id } }")).containsExactly(2);
        assertThat(column("{ items(where: {name: {eq: \"Walnut Desk\"}}) { id } }"))
                .isEmpty();
        assertThat(found("walnut desk")).doesNotContain("Walnut Desk");
        assertThat(found("steel locker")).first().isEqualTo("Steel Locker");
    }

    @Test
    void valueThatNoRowHolds_isNotReturned_evenBeforeItIsSwept() {
        load("items.csv", DESKS, keyed());
        write("items", List.of(Map.of("id", 1, "name", "Steel Locker")));

        assertThat(found("Walnut Desk")).doesNotContain("Walnut Desk");
        assertThat(chestnut.nearest(
                        SCOPE, new NearestRequest(chestnut.embed(List.of("Walnut Desk")), "items", "name", 3)))
                .extracting(Match::text)
                .containsExactlyInAnyOrder("Steel Locker", "Oak Shelf", "Pine Bench");
    }

    @Test
    void reloading_makesNoSecondCopyOfAValue_andEmbedsNothing() {
        load("items.csv", DESKS, keyed());
        assertThat(models.embedded)
                .containsExactlyInAnyOrder("Walnut Desk", "Oak Shelf", "Pine Bench", "Oslo", "Bergen");

        assertThat(load("items.csv", DESKS).vectorsAdded()).isZero();

        assertThat(models.embedded).hasSize(5);
        assertThat(status("items")).returns(3L, TableStatus::rows).returns(5L, TableStatus::values);
    }

    @Test
    void delete_takesOnlyEqualRows_andTheValuesThatOnlyTheyHeld() {
        load(
                "items.csv",
                "name\nPaid\nNot Paid\nPaid late",
                LoadOptions.builder().indexes(List.of(fuzzy("name"))));

        assertThat(chestnut.delete(SCOPE, "items", Map.of("name", Map.of("eq", "Paid"))))
                .isEqualTo(1);

        assertThat(column(NAMES)).containsExactly("Not Paid", "Paid late");
        assertThat(status("items").values()).isEqualTo(2);
    }

    @Test
    void deletedRow_canBeStoredAgain() {
        load("items.csv", DESKS, keyed());
        chestnut.delete(SCOPE, "items", Map.of("id", Map.of("eq", 1)));
        load("items.csv", DESKS);

        assertThat(column(NAMES)).containsExactly("Walnut Desk", "Oak Shelf", "Pine Bench");
        assertThat(found("walnut dsk")).first().isEqualTo("Walnut Desk");
    }

    @Test
    void replace_swapsAllAtOnce_andEmbedsOnlyNewText() {
        load("items.csv", DESKS, keyed());
        models.embedded.clear();
        Set<List<Object>> seen = new HashSet<>();

        LoadReport report = chestnut.load(
                SCOPE,
                List.of(file("items.csv", "id,name,city\n2,Oak Shelf,Oslo\n4,Steel Locker,Oslo")),
                LoadOptions.builder().replace(true).build(),
                (step, done, total) -> seen.add(column(NAMES)));

        assertThat(seen)
                .containsExactlyInAnyOrder(
                        List.of("Walnut Desk", "Oak Shelf", "Pine Bench"), List.of("Oak Shelf", "Steel Locker"));
        assertThat(report).returns(3L, LoadReport::rowsBefore).returns(2L, LoadReport::rowsAfter);
        assertThat(models.embedded).containsExactly("Steel Locker");
        assertThat(status("items").values()).isEqualTo(3);
    }

    @Test
    void readersOnOtherThreads_seeTheOldTableOrTheNew() {
        load("items.csv", version(0), keyed());
        CompletableFuture<Void> swaps = CompletableFuture.runAsync(() -> IntStream.rangeClosed(1, 5)
                .forEach(
                        n -> load("items.csv", version(n), LoadOptions.builder().replace(true))));
        do {
            List<Object> names = column(NAMES);
            assertThat(names).hasSize(300).containsOnly(names.getFirst());
        } while (!swaps.isDone());
        swaps.join();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "id,name,city\n", "id,name,city\n4,Steel Locker,Oslo\n,No Key,Oslo"})
    void replace_withAnEmptyOrBadFile_leavesTheOldRows(String content) {
        load("items.csv", DESKS, keyed());

        assertThatThrownBy(
                        () -> load("items.csv", content, LoadOptions.builder().replace(true)))
                .isInstanceOf(ChestnutException.class);

        assertThat(column(NAMES)).containsExactly("Walnut Desk", "Oak Shelf", "Pine Bench");
    }

    @Test
    void replace_canChangeTheKey() {
        load("items.csv", DESKS, keyed());
        load("items.csv", DESKS, LoadOptions.builder().replace(true).key(List.of("name")));

        assertThat(column("{ items { _id } }")).containsExactly("Oak Shelf", "Pine Bench", "Walnut Desk");
    }

    @Test
    void rowsWithoutAKey_keepDuplicatesAndLoadOrder_andTheSameFileChangesNothing() {
        load("items.csv", "name\nZinc\nAsh\nZinc");
        load("items.csv", "name\nElm\nAsh");
        load("items.csv", "name\r\nZinc\r\nAsh\r\nZinc\r\n");

        assertThat(column(NAMES)).containsExactly("Zinc", "Ash", "Zinc", "Elm", "Ash");
    }

    private static String version(int number) {
        return IntStream.range(0, 300)
                .mapToObj(id -> id + ",Edition " + number + ",Oslo")
                .collect(joining("\n", "id,name,city\n", ""));
    }

    private List<String> found(String text) {
        return search(text).matches().stream().map(Match::text).toList();
    }

    private static LoadOptions.Builder keyed() {
        return LoadOptions.builder().key(List.of("id")).indexes(List.of(fuzzy("name"), fuzzy("city")));
    }

    private static IndexDefinition fuzzy(String field) {
        return new IndexDefinition(List.of(field), true);
    }
}
