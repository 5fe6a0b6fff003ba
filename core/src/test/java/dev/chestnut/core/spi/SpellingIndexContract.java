package dev.chestnut.core.spi;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.chestnut.core.rank.Terms;
import dev.chestnut.core.spi.SpellingIndex.Entry;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every {@link SpellingIndex} must do. */
public abstract class SpellingIndexContract extends ValueSetContract {

    protected abstract SpellingIndex index();

    /** How many names one must be found among. Only a store that scans them all for each search should take fewer. */
    protected int crowd() {
        return 20_000;
    }

    @Override
    protected void add(TableId table, List<IndexValue> values) {
        index().add(
                        table,
                        values.stream()
                                .map(value -> new Entry(value, Terms.of(value.text())))
                                .toList());
    }

    @Override
    protected void flush(TableId table) {
        index().flush(table);
    }

    @Override
    protected List<IndexValue> missing(TableId table, List<IndexValue> values) {
        return index().missing(table, values);
    }

    @Override
    protected List<IndexValue> values(TableId table) {
        try (Stream<IndexValue> values = index().values(table)) {
            return values.toList();
        }
    }

    @Override
    protected long count(TableId table) {
        return index().count(table);
    }

    @Override
    protected List<IndexValue> search(TableId table, IndexValue value) {
        return index().candidates(table, Set.of(value.index()), Terms.of(value.text()), 30);
    }

    @Override
    protected void remove(TableId table, List<IndexValue> values) {
        index().remove(table, values);
    }

    @Override
    protected void drop(TableId table) {
        index().drop(table);
    }

    /** Stores texts whose terms are their words. */
    private void storeWords(Stream<String> texts) {
        index().add(
                        table,
                        texts.map(text ->
                                        new Entry(value(text), Splitter.on(' ').splitToList(text)))
                                .toList());
        flush(table);
    }

    private List<String> candidates(int limit, String... terms) {
        return index().candidates(table, Set.of(NAME), List.of(terms), limit).stream()
                .map(IndexValue::text)
                .toList();
    }

    @Test
    void sharingMoreRanksHigherAndSharingNothingIsLeftOut() {
        storeWords(Stream.of("a x y", "a b c", "p q r", "a b z"));

        assertThat(candidates(10, "a", "b", "c", "unknown")).containsExactly("a b c", "a b z", "a x y");
        assertThat(candidates(2, "a", "b", "c")).containsExactly("a b c", "a b z");
        assertThat(candidates(0, "a")).isEmpty();
        assertThat(candidates(10)).isEmpty();
    }

    @Test
    void aRareTermCountsForMoreThanTwoCommonOnes() {
        storeWords(
                Stream.concat(IntStream.range(0, 50).mapToObj(i -> "north street " + i), Stream.of("old quince way")));

        assertThat(candidates(1, "north", "quince", "street")).containsExactly("old quince way");
    }

    @Test
    void aShortValueIsNotDrownedByLongOnesThatContainIt() {
        storeWords(Stream.concat(IntStream.range(0, 50).mapToObj(i -> "oak tree in lot " + i), Stream.of("oak")));

        assertThat(candidates(1, "oak")).containsExactly("oak");
    }

    @Test
    void aShortResultHoldsEveryValueThatSharesATerm() {
        storeWords(IntStream.range(0, 12_000).mapToObj(i -> "a b c d e f g h n" + i + (i % 1000 == 0 ? " rare" : "")));

        assertThat(candidates(Integer.MAX_VALUE, "rare", "h")).hasSize(12_000);
        assertThat(candidates(13, "rare", "a", "b", "c", "d", "e", "f", "g", "h"))
                .hasSize(13)
                .filteredOn(text -> text.endsWith("rare"))
                .hasSize(12);
    }

    @Test
    void onlyTheGivenIndexesAreSearched() {
        IndexValue city = new IndexValue("city", List.of("Oakland"));
        IndexValue county = new IndexValue("county", List.of("oak"));
        store(table, OAK, city, county);

        assertThat(index().candidates(table, Set.of("city"), Terms.of("oak"), 1))
                .containsExactly(city);
        assertThat(index().candidates(table, Set.of("city", NAME, "none"), Terms.of("oak"), 9))
                .containsExactly(OAK, city);
        assertThat(index().candidates(table, Set.of(), Terms.of("oak"), 9)).isEmpty();
    }

    @Test
    void termsMayBeHugeRepeatedAbsentOrVeryMany() {
        String huge = "栗".repeat(40_000);
        index().add(table, List.of(new Entry(OAK, List.of(huge, "a", "a")), new Entry(ASH, List.of())));
        flush(table);

        assertThat(count(table)).isEqualTo(2);
        assertThat(candidates(5, huge)).containsExactly("oak");
        assertThat(candidates(
                        5,
                        IntStream.range(0, 100_000)
                                .mapToObj(i -> i == 0 ? "a" : "t" + i)
                                .toArray(String[]::new)))
                .containsExactly("oak");
    }

    @Test
    void aNameWithALetterDroppedIsFoundAmongManyLikeIt() {
        Random random = new Random(1);
        List<String> syllables = List.of("an", "ber", "ton", "ing", "mar", "el", "son", "ri", "ca", "ter");
        List<IndexValue> names = Stream.generate(() -> IntStream.range(0, 2 + random.nextInt(3))
                        .mapToObj(word -> random.ints(3, 0, syllables.size())
                                .mapToObj(syllables::get)
                                .collect(Collectors.joining()))
                        .collect(Collectors.joining(" ")))
                .distinct()
                .limit(crowd())
                .map(ValueSetContract::value)
                .toList();
        add(table, names);
        flush(table);

        List<String> lost = new ArrayList<>();
        for (IndexValue name : names.subList(names.size() - Math.min(300, crowd() / 20), names.size())) {
            StringBuilder typed = new StringBuilder(name.text());
            typed.deleteCharAt(random.nextInt(typed.length()));
            if (!search(table, value(typed.toString())).contains(name)) {
                lost.add(typed.toString());
            }
        }
        assertThat(lost).hasSizeLessThanOrEqualTo(1);
    }
}
