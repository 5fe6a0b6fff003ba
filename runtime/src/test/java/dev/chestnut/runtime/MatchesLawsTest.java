package dev.chestnut.runtime;

import static dev.chestnut.runtime.Replies.report;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.QueryResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Whether a value passes {@code matches} depends on nothing else in the query. Each condition's scores are read once,
 * for every row, and all else is worked out from them by brute force.
 */
public class MatchesLawsTest extends SearchFixture {
    private static final int ROWS = 700;
    private static final List<String> WOODS = List.of("Walnut", "Wallnut", "Juniper", "Mahogany");
    private static final List<String> THINGS = List.of("Cabinet", "Cabinets", "Shelf", "Company", "Co");
    private static final List<String> TOWNS = List.of("Elmby", "North Elmby", "Orrin", "Port Orrin", "Dover");
    private static final List<String> CONDITIONS = List.of(
            "name: {matches: \"walnut\"}",
            "name: {matches: \"juniper cabinet\"}",
            "name: {matches: \"mahogny company\"}",
            "name: {matches: \"Juniper Shelf\"}",
            "plain: {matches: \"cabinet\"}",
            "town: {matches: \"elmby\"}",
            "town: {matches: \"Port Orrin\"}");

    /** A filter as it is written, and the rows that it should pass. */
    private record Case(String where, IntPredicate passes) {}

    private final Random random = new Random(14);
    private final Map<String, Map<Object, Double>> scores = new HashMap<>();

    @Override
    protected String model() {
        return TestModels.LETTERS;
    }

    @BeforeEach
    void storeGoods() {
        putSchema("goods", """
                {'fields': [{'name': 'id', 'type': 'integer', 'primary_key': true}, {'name': 'plain'},
                            {'name': 'name', 'indexed': true}, {'name': 'town', 'indexed': true},
                            {'name': 'bay', 'type': 'integer', 'indexed': true}]}""");
        write("goods", IntStream.range(0, ROWS).mapToObj(this::good).toList());
        catchUp();
    }

    private Map<String, Object> good(int id) {
        Map<String, Object> row = new HashMap<>(Map.of("id", id, "bay", id % 7));
        if (id % 20 != 0) {
            String name = any(WOODS) + " " + any(THINGS) + (id % 5 == 1 ? "" : " " + word(id));
            row.putAll(Map.of("name", name, "plain", name));
        }
        if (id % 13 != 0) {
            row.put("town", any(TOWNS));
        }
        return row;
    }

    @Test
    void listsSortsAndCountsPassTheSameRows() {
        for (int round = 0; round < 30; round++) {
            Case filter = filter(2);
            String where = "where: {%s}".formatted(filter.where());
            List<Integer> expected =
                    IntStream.range(0, ROWS).filter(filter.passes()).boxed().toList();

            assertThat(count(where)).as(where).isEqualTo(expected.size());
            assertThat(column("{ goods(%s, order_by: \"id\", limit: 0) { id } }".formatted(where)))
                    .as(where)
                    .isEqualTo(expected);
            List<Map<String, Object>> ranked = rows("{ goods(%s, limit: 0) { id _score } }".formatted(where));
            assertThat(ranked).as(where).map(row -> row.get("id")).containsExactlyInAnyOrderElementsOf(expected);
            if (where.contains("matches")) {
                assertThat(ranked)
                        .as(where)
                        .allMatch(row -> score(row) >= 0.5)
                        .isSortedAccordingTo(Comparator.comparingDouble(MatchesLawsTest::score)
                                .reversed()
                                .thenComparing(row -> (Integer) row.get("id")));
            }
            assertThat(paged(where, 1 + expected.size() / 3)).as(where).isEqualTo(ranked);
        }
    }

    @Test
    void minScoreIsAFloorOnTheScore() {
        for (int round = 0; round < 15; round++) {
            String one = any(CONDITIONS);
            String other = any(CONDITIONS);
            String both = List.of(one, "and: [{%s}, {%s}]", "or: [{%s}, {%s}]")
                    .get(round % 3)
                    .formatted(one, other);
            List<Map<String, Object>> all =
                    rows("{ goods(where: {%s}, min_score: 0, limit: 0) { id _score } }".formatted(both));
            double floor = score(all.get(random.nextInt(1 << random.nextInt(10))));
            List<Map<String, Object>> expected =
                    all.stream().filter(row -> score(row) >= floor).toList();
            String where = "where: {%s}, min_score: %s".formatted(both, floor);

            assertThat(paged(where, 1 + expected.size() / 2)).as(where).isEqualTo(expected);
            assertThat(count(where)).as(where).isEqualTo(expected.size());
            assertThat(count("where: {" + both + "}"))
                    .as(both)
                    .isEqualTo(all.stream().filter(row -> score(row) >= 0.5).count());
        }
    }

    @Test
    void notIsTheComplementUnderAnyMinScore() {
        for (double floor : List.of(0.0, 0.2, 0.7, 1.0)) {
            String condition = any(CONDITIONS);

            assertThat(count("where: {%s}, min_score: %s".formatted(condition, floor))
                            + count("where: {not: {%s}}, min_score: %s".formatted(condition, floor)))
                    .isEqualTo(ROWS);
        }
    }

    @Test
    void withoutVectorsAnIndexChangesNoScore() {
        restartWith("none");
        for (String text : List.of("walnut", "juniper cabinet", "mahogny company", "shelf juniper oak")) {
            String list = "{ goods(where: {%s: {matches: \"%s\"}}, min_score: 0, limit: 0) { id _score } }";

            assertThat(rows(list.formatted("name", text)))
                    .hasSize(ROWS - ROWS / 20)
                    .isEqualTo(rows(list.formatted("plain", text)));
        }
    }

    @Test
    void pageThatTheBestValuesFillReadsFewRows() {
        QueryResult page = query("{ goods(where: {name: {matches: \"walnut\"}}, limit: 5) { name } }");

        assertThat(Replies.rows(page)).hasSize(5);
        assertThat((Long) report(page).get("rows_read")).isLessThan(ROWS / 3);
    }

    private Case filter(int depth) {
        int kind = depth == 0 ? random.nextInt(3) : 1 + random.nextInt(6);
        if (kind == 0) {
            int bay = random.nextInt(7);
            return random.nextBoolean()
                    ? new Case("bay: {eq: %s}".formatted(bay), id -> id % 7 == bay)
                    : new Case("bay: {not: %s}".formatted(bay), id -> id % 7 != bay);
        }
        if (kind < 3) {
            String condition = any(CONDITIONS);
            Map<Object, Double> byId = scores.computeIfAbsent(condition, this::scoresOf);
            return new Case(condition, id -> byId.getOrDefault(id, 0.0) >= 0.5);
        }
        Case one = filter(depth - 1);
        if (kind == 3) {
            return new Case("not: {%s}".formatted(one.where()), one.passes().negate());
        }
        Case other = filter(depth - 1);
        String parts = ": [{%s}, {%s}]".formatted(one.where(), other.where());
        return kind == 4
                ? new Case("or" + parts, one.passes().or(other.passes()))
                : new Case("and" + parts, one.passes().and(other.passes()));
    }

    private Map<Object, Double> scoresOf(String condition) {
        Map<Object, Double> byId = new HashMap<>();
        rows("{ goods(where: {%s}, min_score: 0, limit: 0) { id _score } }".formatted(condition))
                .forEach(row -> byId.put(row.get("id"), score(row)));
        assertThat(byId.values()).anyMatch(score -> score >= 0.5).anyMatch(score -> score < 0.5);
        return byId;
    }

    private long count(String arguments) {
        return (Integer)
                column("{ goods_aggregate(%s) { count } }".formatted(arguments)).getFirst();
    }

    private List<Map<String, Object>> paged(String arguments, int size) {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (Object after = ""; after != null; ) {
            QueryResult page =
                    query("{ goods(%s, limit: %s, after: \"%s\") { id _score } }".formatted(arguments, size, after));
            rows.addAll(Replies.rows(page));
            after = report(page).get("next_cursor");
        }
        return rows;
    }

    private static double score(Map<String, Object> row) {
        return (Double) row.get("_score");
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
