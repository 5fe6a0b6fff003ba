package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import dev.chestnut.core.schema.Json;
import dev.chestnut.runtime.QueryModel.Kind;
import dev.chestnut.runtime.QueryModel.Where;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Every plan gives the rows that a naive evaluation gives, in the same order, however they are paged. */
public class QueryPlansTest extends EngineTest {
    private static final long SEED = Long.getLong("seed", 20);
    private static final int MOST_PAGES = 4;

    private final QueryModel model = new QueryModel(SEED);
    private final Set<String> plans = new HashSet<>();

    @Test
    void everyPlanAgreesWithTheModel() {
        List<Map<String, Object>> rows = model.rows(250);
        store("bare", false, false, rows);
        store("indexed", true, true, rows);
        store("unfilled", true, false, rows);
        declare("unfilled", true, true);

        for (int round = 0; round < 200; round++) {
            checkRandomQuery(rows, model.where(round % 3), List.of(1, 7, 70, 0), "bare", "indexed", "unfilled");
        }

        assertThat(plans)
                .contains("scan", "scan sorted", "key_lookup", "index_lookup", "index_lookup sorted", "index_union");
        if (ports.rows().ordered().isPresent()) {
            assertThat(plans).contains("index_range", "index_range sorted", "index_order");
        }
    }

    /** With thousands of rows, a plan that narrows is raced against one that gives the order. */
    @Test
    void racedPlansAgreeWithTheModel() {
        List<Map<String, Object>> rows = model.rows(5_000);
        store("indexed", true, true, rows);

        for (int round = 0; round < 30; round++) {
            checkRandomQuery(rows, round % 3 == 0 ? model.where(2) : model.wide(), List.of(3, 100, 1_500), "indexed");
        }
    }

    private void checkRandomQuery(List<Map<String, Object>> rows, Where where, List<Integer> limits, String... tables) {
        Kind kind = model.pick(QueryModel.KINDS);
        String direction = model.pick(List.of("none", "ASC", "DESC"));
        Map<String, Object> variables = new HashMap<>(Map.of("where", where.json(), "limit", model.pick(limits)));
        List<Map<String, Object>> passing =
                new ArrayList<>(rows.stream().filter(where.passes()).toList());
        if (!direction.equals("none")) {
            variables.putAll(Map.of("by", kind.name(), "direction", direction));
            passing.sort(QueryModel.order(kind, direction.equals("DESC")));
        }
        List<Object> ids = passing.stream().map(row -> row.get("id")).toList();
        int skipped = model.pick(List.of(0, 0, ids.size() * 9 / 10));
        for (String table : tables) {
            checkPages(table, new HashMap<>(variables), ids, skipped);
            checkAggregate(table, where, kind, passing);
        }
    }

    /** Reads a few pages, the first of which takes the rows that are skipped, to reach the nulls at the end. */
    private void checkPages(String table, Map<String, Object> variables, List<Object> expected, int skipped) {
        String query = """
                query($where: %sFilter, $by: String, $direction: SortDirection, $limit: Int, $after: String) {
                  page: %s(where: $where, order_by: $by, direction: $direction, limit: $limit, after: $after) { id }
                }""".formatted(typeName(table), table);
        int pageSize = (int) variables.get("limit");
        int start = 0;
        for (int page = 0; page < MOST_PAGES; page++) {
            int limit = page == 0 && skipped > 0 ? skipped : pageSize;
            int end = limit == 0 ? expected.size() : Math.min(start + limit, expected.size());
            variables.put("limit", limit);
            QueryResult result = chestnut.query(SCOPE, new QueryRequest(query, variables, null));
            String what = "seed %s, %s, %s, %s".formatted(SEED, table, Json.write(variables), result.extensions());
            assertThat(result.errors()).as("%s", what).isEmpty();

            Map<String, Object> report = Replies.report(result);
            assertThat(Replies.column(result, "id")).as("%s", what).isEqualTo(expected.subList(start, end));
            assertThat(report).as("%s", what).containsEntry("has_more", end < expected.size());
            plans.add(report.get("plan") + (report.get("sorted").equals(true) ? " sorted" : ""));
            if (end == expected.size()) {
                return;
            }
            variables.put("after", report.get("next_cursor"));
            start = end;
        }
    }

    private void checkAggregate(String table, Where where, Kind kind, List<Map<String, Object>> passing) {
        String query =
                "query($where: %sFilter, $by: [String!]) { %s_aggregate(where: $where, group_by: $by) { count sum { cost } } }"
                        .formatted(typeName(table), table);
        Map<Object, List<Map<String, Object>>> groups = new TreeMap<>(Comparator.nullsLast(kind.order()));
        passing.forEach(row -> groups.computeIfAbsent(row.get(kind.name()), key -> new ArrayList<>())
                .add(row));

        QueryResult result =
                chestnut.query(SCOPE, new QueryRequest(query, Map.of("where", where.json(), "by", kind.name()), null));

        assertThat(Replies.rows(result))
                .as("seed %s, %s by %s, %s", SEED, table, kind.name(), Json.write(where.json()))
                .isEqualTo(groups.values().stream().map(QueryPlansTest::figures).toList());
    }

    private static Map<String, Object> figures(List<Map<String, Object>> group) {
        Map<String, Object> sum = new HashMap<>();
        sum.put(
                "cost",
                group.stream()
                        .map(row -> (BigDecimal) row.get("cost"))
                        .filter(Objects::nonNull)
                        .reduce(BigDecimal::add)
                        .orElse(null));
        return Map.of("count", group.size(), "sum", sum);
    }

    private void store(String table, boolean keyed, boolean indexed, List<Map<String, Object>> rows) {
        declare(table, keyed, indexed);
        write(table, rows);
    }

    private void declare(String table, boolean keyed, boolean indexed) {
        Predicate<Kind> isKey = kind -> keyed && kind.equals(QueryModel.ID);
        List<Object> indexes = new ArrayList<>();
        if (indexed) {
            QueryModel.KINDS.forEach(kind -> indexes.add(kind.name()));
            indexes.add(List.of("text", "small"));
        }
        List<Map<String, ?>> fields = QueryModel.KINDS.stream()
                .<Map<String, ?>>map(
                        kind -> Map.of("name", kind.name(), "type", kind.type(), "primary_key", isKey.test(kind)))
                .toList();
        putSchema(table, Json.write(Map.of("fields", fields, "query-indexes", indexes)));
    }

    private static String typeName(String table) {
        return Character.toUpperCase(table.charAt(0)) + table.substring(1);
    }
}
