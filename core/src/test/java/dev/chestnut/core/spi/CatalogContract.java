package dev.chestnut.core.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** What every {@link Catalog} must do. */
public abstract class CatalogContract {

    /** Empty at the start of each test. */
    protected abstract Catalog catalog();

    /** Closes the store and opens it again. */
    protected abstract void restart();

    @Test
    void put_onlyAtTheExpectedVersion() {
        assertThat(catalog().get("a")).isNull();
        assertThat(catalog().put("a", 1, "early")).isFalse();
        assertThat(catalog().put("a", 0, "one")).isTrue();
        assertThat(catalog().put("a", 0, "late")).isFalse();
        assertThat(catalog().put("a", 1, "twö")).isTrue();
        restart();
        assertThat(catalog().get("a")).isEqualTo(new Catalog.Entry(2, "twö"));
    }

    @Test
    void put_racingWriters_loseNoChange() throws Exception {
        catalog().put("count", 0, "0");
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            for (Future<Object> done :
                    threads.invokeAll(Collections.nCopies(40, Executors.callable(this::increment)))) {
                done.get();
            }
        }
        assertThat(catalog().get("count").value()).isEqualTo("40");
    }

    @Test
    void putAbsent_keepsWhatExists() {
        catalog().put("a", 0, "first");
        assertThat(catalog().putAbsent(Map.of("a", "second", "b", "new"))).isEqualTo(Map.of("a", "first", "b", "new"));
        assertThat(catalog().get("b")).isEqualTo(new Catalog.Entry(1, "new"));
    }

    @Test
    void prefixes_reachNoFurtherThanTheirText() {
        List.of("geo/b", "geo/a", "geo_old/a", "ge").forEach(key -> catalog().put(key, 0, ""));
        assertThat(catalog().keys("geo/")).containsExactly("geo/a", "geo/b");
        catalog().removeAll("geo/");
        assertThat(catalog().keys("ge")).containsExactly("ge", "geo_old/a");
    }

    private void increment() {
        Catalog.Entry entry;
        do {
            entry = catalog().get("count");
        } while (!catalog().put("count", entry.version(), Integer.toString(Integer.parseInt(entry.value()) + 1)));
    }
}
