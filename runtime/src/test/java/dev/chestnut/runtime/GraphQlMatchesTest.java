package dev.chestnut.runtime;

import static dev.chestnut.runtime.Replies.error;
import static dev.chestnut.runtime.Replies.report;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.QueryResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How {@code matches} combines with the rest of a query. */
public class GraphQlMatchesTest extends EngineTest {
    private static final String CHESTNUT = "name: {matches: \"chestnut street\"}";

    @BeforeEach
    void storeStreets() {
        putSchema("streets", """
                {'fields': [{'name': 'id', 'type': 'integer', 'primary_key': true},
                            {'name': 'name', 'type': 'string', 'indexed': true}, {'name': 'ward', 'type': 'integer'}]}""");
        List<String> names = List.of("CHESTNUT ST", "QUARRY RD", "Chestnut Street");
        write(
                "streets",
                IntStream.range(0, 30)
                        .mapToObj(id -> Map.of("id", id, "name", names.get(id % 3), "ward", id % 2))
                        .toList());
    }

    @Test
    void rowsComeBestFirstWithoutUnrelatedOnes() {
        QueryResult result = query("{ streets(where: {%s}) { name _score } }".formatted(CHESTNUT));

        assertThat(Replies.column(result, "name"))
                .hasSize(20)
                .startsWith("Chestnut Street")
                .endsWith("CHESTNUT ST");
        assertThat(Replies.column(result, "_score"))
                .map(Double.class::cast)
                .isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(report(result)).containsEntry("plan", "matches");
    }

    @Test
    void filterAppliesBeforeTheLimit() {
        assertThat(column("{ streets(where: {%s, ward: {eq: 1}}, limit: 3) { id } }".formatted(CHESTNUT)))
                .containsExactly(5, 11, 17);
    }

    @Test
    void minScoreIsInclusive() {
        Object best = column("{ streets(where: {%s}, limit: 1) { _score } }".formatted(CHESTNUT))
                .getFirst();

        assertThat(column("{ streets(where: {%s}, min_score: %s) { name } }".formatted(CHESTNUT, best)))
                .hasSize(10)
                .containsOnly("Chestnut Street");
        assertThat(error(query("{ streets(where: {%s}, min_score: 80) { id } }".formatted(CHESTNUT))))
                .contains("from 0 to 1");
    }

    @Test
    void cursorsPageThroughARankingAndThroughItsRowsSorted() {
        assertThat(paged("")).hasSize(20).isEqualTo(column("{ streets(where: {%s}) { id } }".formatted(CHESTNUT)));
        assertThat(paged("order_by: \"id\", direction: DESC"))
                .isEqualTo(IntStream.range(0, 30)
                        .mapToObj(n -> 29 - n)
                        .filter(id -> id % 3 != 1)
                        .toList());
    }

    @Test
    void fallingScoreIsTheOnlyOrderByScore() {
        assertThat(paged("order_by: \"_score\", direction: DESC")).isEqualTo(paged(""));
        assertThat(error(query("{ streets(where: {%s}, order_by: \"_score\") { id } }".formatted(CHESTNUT))))
                .contains("already come best first");
    }

    @Test
    void aggregateCountsEveryRowThatMatches() {
        assertThat(column("{ streets_aggregate(where: {%s}, group_by: [\"ward\"]) { count } }".formatted(CHESTNUT)))
                .containsExactly(10, 10);
    }

    @Test
    void notPassesTheOtherRowsAndThoseWithNoValue() {
        write("streets", List.of(Map.of("id", 30)));

        assertThat(rows("{ streets(where: {not: {%s}}) { id _score } }".formatted(CHESTNUT)))
                .allMatch(row -> row.get("_score").equals(1.0))
                .extracting(row -> row.get("id"))
                .containsExactly(1, 4, 7, 10, 13, 16, 19, 22, 25, 28, 30);
    }

    @Test
    void orScoresARowByItsBestBranch() {
        String where = "or: [{name: {matches: \"quary\"}}, {%s}, {id: {eq: 3}}], id: {lt: 5}".formatted(CHESTNUT);
        List<Object> ids = column("{ streets(where: {%s}) { id } }".formatted(where));

        // The exact condition, then the text but for case, then the short form, then a part with a typo.
        assertThat(ids).containsExactly(3, 2, 0, 1, 4);
    }

    @Test
    void sortedRowsKeepTheirScores() {
        String list = "{ streets(where: {%s}, %s) { id _score } }";

        assertThat(rows(list.formatted(CHESTNUT, "order_by: \"ward\"")))
                .containsExactlyInAnyOrderElementsOf(rows(list.formatted(CHESTNUT, "")));
    }

    @Test
    void textThatNothingMatchesNamesTheNearestValues() {
        QueryResult result = query("{ streets(where: {name: {matches: \"quarry road\"}}, min_score: 1) { id } }");

        assertThat(Replies.rows(result)).isEmpty();
        assertThat(Replies.warnings(result)).singleElement().asString().contains("that matches", "\"QUARRY RD\"");
    }

    private List<Object> paged(String order) {
        List<Object> ids = new ArrayList<>();
        for (Object after = ""; after != null; ) {
            QueryResult page = query(
                    "{ streets(where: {%s}, %s, limit: 3, after: \"%s\") { id } }".formatted(CHESTNUT, order, after));
            ids.addAll(Replies.column(page, "id"));
            after = report(page).get("next_cursor");
        }
        return ids;
    }
}
