package dev.chestnut.core.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.core.engine.MemoryEngineTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TableCacheTest extends MemoryEngineTest {
    private record Named(String name) implements TableCache.Key<String> {}

    private final MemoryBudget budget = new MemoryBudget(12_000);
    private final TableCache cache = new TableCache(budget);

    @BeforeEach
    void fill() {
        write("York");
    }

    @Test
    void whatWasUsedLongestAgo_makesWay() {
        shelf().put(new Named("a"), "A", 400);
        shelf().put(new Named("b"), "B", 400);
        assertThat(shelf().get(new Named("a"))).isEqualTo("A");

        shelf().put(new Named("c"), "C", 400);
        shelf().put(new Named("too large"), "D", budget.cacheLimit() + 1);

        assertThat(shelf().get(new Named("a"))).isEqualTo("A");
        assertThat(shelf().get(new Named("b"))).isNull();
        assertThat(shelf().get(new Named("c"))).isEqualTo("C");
        assertThat(shelf().get(new Named("too large"))).isNull();
    }

    @Test
    void aWrite_outdatesWhatWasKept_andClosingGivesItsMemoryBack() {
        shelf().put(new Named("a"), "A", 400);

        write("Ely");

        assertThat(shelf().get(new Named("a"))).isNull();
        cache.close();
        assertThat(budget.tryReserveForCache(budget.cacheLimit())).isTrue();
    }

    private TableCache.Shelf shelf() {
        return cache.shelf(ports.rows(), places());
    }
}
