package dev.chestnut.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeps the targets working between runs of {@code scripts/fuzz}. */
final class SeedsTest {
    @ParameterizedTest
    @ValueSource(strings = {"Numbers", "Dates", "Csv", "Sheets", "Filters", "Schemas", "Tokenizer", "Wire"})
    void target_passesItsSeeds(String name) throws Exception {
        Method target =
                Class.forName("dev.chestnut.fuzz." + name + "Target").getMethod("fuzzerTestOneInput", byte[].class);
        String seeds = Resources.toString(getClass().getResource(name.toLowerCase(Locale.ROOT) + ".seeds"), UTF_8);

        for (String seed : Splitter.on("\n%%\n").split(seeds.stripTrailing())) {
            assertThatCode(() -> target.invoke(null, (Object) seed.getBytes(UTF_8)))
                    .as(seed)
                    .doesNotThrowAnyException();
        }
    }

    /** A refusal is no finding, so a query that had gone stale would test nothing. */
    @Test
    void filtersQuery_listsRows() {
        assertThat(FiltersTarget.cursors(FiltersTarget.order(List.of("price", "DESC", "at"))))
                .hasValueSatisfying(cursors -> assertThat(cursors).hasSize(Stores.ROWS));
    }
}
