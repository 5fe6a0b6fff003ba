package dev.chestnut.runtime;

import static dev.chestnut.runtime.Replies.error;
import static dev.chestnut.runtime.Replies.report;
import static dev.chestnut.runtime.Replies.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.QueryResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Pages, cuts, and how many rows each plan reads. */
public class GraphQlPagingTest extends EngineTest {

    @Test
    void cursorPagesThroughAFilteredAndSortedTable() {
        loadNumbered("id,grade", 30_000, id -> id + "," + id % 2);

        List<Object> ids = new ArrayList<>();
        String after = "";
        boolean more = true;
        while (more) {
            QueryResult page = query(
                    "{ t(where: {grade: {eq: 1}}, order_by: \"grade\", limit: 700, after: \"%s\") { id _cursor } }"
                            .formatted(after));
            ids.addAll(Replies.column(page, "id"));
            after = (String) Replies.column(page, "_cursor").getLast();
            more = ids.size() < 15_000;
            assertThat(report(page)).containsEntry("has_more", more);
            assertThat(report(page).get("next_cursor")).isEqualTo(more ? after : null);
        }

        assertThat(ids)
                .isEqualTo(IntStream.range(0, 15_000).mapToObj(n -> 2 * n + 1).toList());
    }

    @Test
    void cursorOutlivesItsRowAndIsRefusedByAnotherOrder() {
        loadNumbered("id,n", 4, id -> id + "," + -id);
        Object cursor = report(query("{ t(order_by: \"n\", limit: 2) { id } }")).get("next_cursor");
        chestnut.delete(SCOPE, "t", Map.of("id", Map.of("gte", 3)));

        assertThat(column("{ t(order_by: \"n\", after: \"%s\") { id } }".formatted(cursor)))
                .containsExactly(2, 1);
        assertThat(error(query("{ t(after: \"%s\") { id } }".formatted(cursor))))
                .contains("another schema or order");
        assertThat(error(query("{ t(after: \"2\") { id } }"))).contains("is not a cursor");
    }

    @Test
    void onlyTheDefaultLimitWarnsOfItsCut() {
        loadNumbered("id", 101, Integer::toString);

        assertThat(rows("{ t { id } }")).hasSize(100);
        assertThat(warnings(query("{ t { id } }"))).singleElement().asString().contains("default limit of 100");
        assertThat(warnings(query("query($n: Int) { t(limit: $n) { id } }"))).hasSize(1);
        assertThat(warnings(query("{ t(limit: 100) { id } }"))).isEmpty();
        assertThat(warnings(query("{ t(where: {id: {gt: 1}}) { id } }"))).isEmpty();
        assertThat(rows("{ t(limit: 0) { id } }")).hasSize(101);
        assertThat(rows("{ t(limit: null) { id } }")).hasSize(101);
        assertThat(rows("{ t(limit: 2147483647) { id } }")).hasSize(101);
        assertThat(error(query("{ t(limit: -1) { id } }"))).contains("negative");
    }

    @Test
    void resultPastItsCapIsCutSaysSoAndResumes() {
        loadNumbered("id", 1_001, Integer::toString);
        String thousandFields =
                IntStream.range(0, 1_000).mapToObj(n -> "f" + n + ": id").collect(Collectors.joining(" "));

        QueryResult cut = query("{ t(limit: 0) { %s } }".formatted(thousandFields));

        assertThat(report(cut)).containsEntry("returned", 1_000).containsEntry("has_more", true);
        assertThat(warnings(cut)).singleElement().asString().contains("cut after 1,000 rows", "1,000,000 values");
        assertThat(column("{ t(after: \"%s\") { id } }".formatted(report(cut).get("next_cursor"))))
                .containsExactly(1_001);
    }

    @Test
    void sortLargerThanItsMemoryTakesSeveralPasses() {
        String note = "x".repeat(100_000);
        putSchema("t", "{'fields': [{'name': 'n', 'type': 'integer'}, {'name': 'note', 'type': 'string'}]}");
        write(
                "t",
                IntStream.range(0, 400)
                        .mapToObj(n -> Map.of("n", n * 7 % 400, "note", note))
                        .toList());

        // No column is kept of sources, so this sorts the rows themselves.
        String order = "order_by: \"n\", then_by: [{field: \"_source\"}]";
        QueryResult sorted = query("{ t(" + order + ", limit: 0) { n note } }");

        assertThat(Replies.column(sorted, "n"))
                .isEqualTo(IntStream.range(0, 400).boxed().toList());
        assertThat(report(sorted)).containsEntry("rows_read", 800L);
        assertThat(report(query("{ t(" + order + ", limit: 0) { n } }")))
                .as("fields that aren't selected take no room")
                .containsEntry("rows_read", 400L);
    }

    @Test
    void indexesNarrowEqualityAndLists() {
        loadNumbered("id,a,b,c", 1_000, id -> id + "," + id % 2 + "," + id % 100 + "," + id % 125, "a", "b", "a,c");

        assertPlan("where: {id: {eq: 7}}", "key_lookup", 1);
        assertPlan("where: {id: {in: [7, 8, 5000]}}", "key_lookup", 2);
        assertPlan("where: {_id: {in: [\"7\", \"07\", \"\"]}}", "key_lookup", 1);
        assertPlan("where: {b: {in: [7, 8]}}", "index_lookup", 20);
        assertPlan("where: {a: {eq: 1}, b: {eq: 7}}", "index_lookup", 10);
        assertPlan("where: {a: {eq: 1}, c: {in: [7, 8]}}", "index_lookup", 8);
        assertPlan("where: {or: [{id: {eq: 1}}, {b: {eq: 7}}]}", "index_union", 11);
        assertPlan("where: {a: {eq: 1}}, order_by: \"a\", limit: 5", "index_lookup", 6);
        assertPlan("where: {c: {eq: 7}}", "scan", 1_000);
        assertPlan("limit: 5", "scan", 6);
        assertThat(report(query("{ t_aggregate { count } }"))).containsEntry("rows_read", 0L);
    }

    @Test
    void orderedIndexesServeRangesPrefixesAndOrder() {
        assumeTrue(ports.rows().ordered().isPresent(), "This store keeps no order");
        loadNumbered("id,n,name,half", 10_000, id -> id + "," + -id + ",n" + id + "," + id % 2, "n", "name", "half");

        assertPlan("where: {n: {gte: -20, lte: -11}}", "index_range", 10);
        assertPlan("where: {name: {startsWith: \"n999\"}}", "index_range", 11);
        assertPlan("order_by: \"id\", limit: 0", "index_order", 10_000);
        assertPlan("order_by: \"n\", direction: DESC, limit: 5", "index_order", 6);
        assertPlan("where: {n: {lte: -11}}, order_by: \"n\", limit: 5", "index_range", 6);
        // Most rows pass these, so reading in the order asked for overtakes the filter's index.
        assertThat(report(query("{ t(where: {n: {lt: -11}}, limit: 5) { id } }")))
                .containsEntry("plan", "scan")
                .hasEntrySatisfying("rows_read", read -> assertThat((Long) read).isLessThan(2_100));
        assertThat(report(query("{ t(where: {half: {eq: 1}}, order_by: \"n\", limit: 5) { id } }")))
                .containsEntry("plan", "index_order")
                .hasEntrySatisfying("rows_read", read -> assertThat((Long) read).isLessThan(2_100));
    }

    private void assertPlan(String arguments, String plan, long rowsRead) {
        assertThat(report(query("{ t(" + arguments + ") { id } }")))
                .as(arguments)
                .containsEntry("plan", plan)
                .containsEntry("rows_read", rowsRead);
    }

    private void loadNumbered(String header, int rows, IntFunction<String> line, String... indexes) {
        String lines = IntStream.rangeClosed(1, rows).mapToObj(line).collect(Collectors.joining("\n"));
        List<IndexDefinition> exact = Stream.of(indexes)
                .map(fields -> new IndexDefinition(List.of(fields.split(",", -1)), false))
                .toList();
        load(
                "t.csv",
                header + "\n" + lines,
                LoadOptions.builder().key(List.of("id")).indexes(exact));
    }
}
