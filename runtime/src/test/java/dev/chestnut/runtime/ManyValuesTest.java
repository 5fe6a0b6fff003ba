package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.RowMatch;
import dev.chestnut.api.Verdict;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** No bound on memory or on candidates leaves a count short or a verdict wrong. */
class ManyValuesTest extends SearchFixture {
    @Test
    void everyValueWithTheWordIsCounted() {
        List<String> forms = List.of("Juniper %s", "%s Junipre", "Old JUNIPER and %s Works", "Mahogany %s");
        load("firms.csv", "name\n" + lines(44_000, n -> forms.get(n % 4).formatted(n)), fuzzy("name"));

        assertThat(count("firms", "name: {matches: \"juniper\"}")).isEqualTo(33_000);
        assertThat(count("firms", "not: {name: {matches: \"juniper\"}}")).isEqualTo(11_000);
        assertThat(count("firms", "name: {matches: \"mahogny\"}")).isEqualTo(11_000);
    }

    @Test
    void rowsPastWhatAScanCanHoldAreFound() {
        // Each value of "plain" has several rows, which keeps the test quick and still fills more than one chunk.
        load(
                "firms.csv",
                "name,plain\n" + lines(251_000, n -> "Depot %s,%s".formatted(n % 50, word(n % 101_000)))
                        + "Fernway Mills,Fernway Mills\n",
                LoadOptions.builder().indexes(List.of(new IndexDefinition(List.of("name"), false))));

        for (String field : List.of("name", "plain")) {
            List<RowMatch> found = chestnut.match(
                    SCOPE,
                    MatchRequest.of("firms").withOn(pairings("firm=" + field)),
                    List.of(Map.of("firm", "Fernway Mills"), Map.of("firm", "Fernway Mils")));

            assertThat(found).allSatisfy(match -> {
                assertThat(match.verdict()).isEqualTo(Verdict.MATCHED);
                assertThat(match.matches().getFirst().text()).isEqualTo("Fernway Mills");
            });
        }
        assertThat(count("firms", "name: {matches: \"fernway\"}")).isEqualTo(1);
    }

    private Object count(String schema, String where) {
        return column("{ %s_aggregate(where: {%s}) { count } }".formatted(schema, where))
                .getFirst();
    }
}
