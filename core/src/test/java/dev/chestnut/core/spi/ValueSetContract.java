package dev.chestnut.core.spi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What {@link SpellingIndex} and {@link VectorIndex} must both do: keep a set of values for each table. */
public abstract class ValueSetContract {
    protected static final String NAME = "name";
    protected static final IndexValue OAK = value("oak");
    protected static final IndexValue ASH = value("ash");
    protected static final IndexValue ELM = value("elm");

    private static final AtomicLong UIDS = new AtomicLong();

    /** New for each test, so tests may share a store. */
    protected final TableId table = newTable();

    /** Closes the store and opens it again on the same data. */
    protected abstract void restart();

    protected abstract void add(TableId table, List<IndexValue> values);

    protected abstract void flush(TableId table);

    protected abstract List<IndexValue> missing(TableId table, List<IndexValue> values);

    protected abstract List<IndexValue> values(TableId table);

    protected abstract long count(TableId table);

    /** What a search for this value finds in its index. */
    protected abstract List<IndexValue> search(TableId table, IndexValue value);

    protected abstract void remove(TableId table, List<IndexValue> values);

    protected abstract void drop(TableId table);

    /** Every one has the same names, as when a table is deleted and made again. */
    protected static TableId newTable() {
        return new TableId("../tenant", "geo/ü", "streets", UIDS.incrementAndGet());
    }

    protected static IndexValue value(String text) {
        return new IndexValue(NAME, List.of(text));
    }

    protected static List<IndexValue> numbered(int from, int to) {
        return IntStream.range(from, to).mapToObj(i -> value("lot " + i)).toList();
    }

    protected void store(TableId table, IndexValue... values) {
        add(table, List.of(values));
        flush(table);
    }

    @Test
    void aTableThatWasNeverWrittenIsEmpty() {
        for (TableId empty : List.of(table, new TableId("a", "b", "c", 0))) {
            remove(empty, List.of(OAK));
            flush(empty);

            assertThat(count(empty)).isZero();
            assertThat(values(empty)).isEmpty();
            assertThat(search(empty, OAK)).isEmpty();
            assertThat(missing(empty, List.of(OAK))).containsExactly(OAK);
            drop(empty);
        }
    }

    @Test
    void missingKeepsTheOrderAndSeesChangesBeforeAFlush() {
        store(table, ASH);
        add(table, List.of(OAK));
        assertThat(missing(table, List.of(value("yew"), OAK, ASH, ELM))).containsExactly(value("yew"), ELM);

        remove(table, List.of(OAK, ASH));
        assertThat(missing(table, List.of(OAK, ASH))).containsExactly(OAK, ASH);
    }

    @Test
    void addingAgainChangesNothing() {
        add(table, List.of(OAK, OAK));
        add(table, List.of());
        store(table, OAK, ASH);
        restart();
        store(table, ASH, OAK);

        assertThat(values(table)).containsExactlyInAnyOrder(OAK, ASH);
        assertThat(count(table)).isEqualTo(2);
        assertThat(search(table, OAK)).containsOnlyOnce(OAK);
    }

    @Test
    void aValueComesBackExactlyAsItWas() {
        List<IndexValue> values = List.of(
                value("Oak"),
                value("oak"),
                value("oak "),
                value("é"),
                value("e\u0301"),
                value("a\0b\n\"栗\" 🌰"),
                value("long ".repeat(30_000) + "a"),
                value("long ".repeat(30_000) + "b"),
                new IndexValue("a,b", List.of("x y", "")),
                new IndexValue("a,b", List.of("", "x y")),
                new IndexValue("a,b", List.of("x", "y")),
                new IndexValue("key", List.of("oak")),
                new IndexValue("../value", List.of("oak")));

        store(table, values.toArray(IndexValue[]::new));
        restart();

        assertThat(values(table)).containsExactlyInAnyOrderElementsOf(values);
        assertThat(missing(table, values)).isEmpty();
        assertThat(values).allSatisfy(value -> assertThat(search(table, value)).contains(value));
    }

    @Test
    void aRemovedValueIsGoneUntilItIsAddedAgain() {
        store(table, OAK, ASH);
        remove(table, List.of(OAK, ELM));
        flush(table);
        restart();

        assertThat(values(table)).containsExactly(ASH);
        assertThat(count(table)).isOne();
        assertThat(search(table, OAK)).doesNotContain(OAK);

        remove(table, List.of(ASH));
        store(table, OAK, ASH);
        assertThat(values(table)).containsExactlyInAnyOrder(OAK, ASH);
    }

    @Test
    void droppingATableLeavesNothingOfItAndAllOfAnother() {
        TableId other = newTable();
        store(other, ELM);
        store(table, OAK);
        assertThat(search(table, OAK)).containsExactly(OAK);
        add(table, List.of(ASH));

        drop(table);
        drop(table);
        flush(table);

        assertThat(search(table, OAK)).isEmpty();
        assertThat(missing(table, List.of(OAK, ASH))).containsExactly(OAK, ASH);
        restart();
        assertThat(count(table)).isZero();
        assertThat(values(other)).containsExactly(ELM);
    }

    @Test
    void aDroppedTableCanBeFilledAgain() {
        store(table, OAK);
        assertThat(count(table)).isOne();
        drop(table);
        store(table, ASH);

        assertThat(values(table)).containsExactly(ASH);
    }

    @Test
    void threadsThatAddTheSameValuesStoreEachOnceAndSeeTheirOwn() {
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            IntStream.range(0, 12)
                    .mapToObj(i -> numbered(i * 20, i * 20 + 60))
                    .map(batch -> CompletableFuture.runAsync(
                            () -> {
                                add(table, batch);
                                flush(table);
                                assertThat(search(table, batch.getLast())).contains(batch.getLast());
                            },
                            threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        }

        assertThat(values(table)).containsExactlyInAnyOrderElementsOf(numbered(0, 280));
    }
}
