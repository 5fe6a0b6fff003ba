package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** In a filter on a timestamp, a date stands for its whole day. */
class WholeDaysTest extends EngineTest {
    private static final List<String> TIMES = List.of(
            "2026-03-30T23:59:59.999999999",
            "2026-03-31T00:00:00",
            "2026-03-31 14:00",
            "2026-04-01T01:00:00+02:00",
            "2026-04-01T00:00:00",
            "2026-04-02T08:00:00");

    private static final Map<String, String> SCHEMAS = Map.of(
            "bare",
                    "{'fields': [{'name': 'id', 'type': 'integer', 'primary_key': true}, {'name': 'at', 'type': 'timestamp'}]}",
            "indexed",
                    "{'fields': [{'name': 'id', 'type': 'integer', 'primary_key': true}, {'name': 'at', 'type': 'timestamp'}], 'query-indexes': ['at']}",
            "keyed",
                    "{'fields': [{'name': 'id', 'type': 'integer'}, {'name': 'at', 'type': 'timestamp', 'primary_key': true}]}");

    @BeforeEach
    void store() {
        SCHEMAS.forEach((name, definition) -> {
            putSchema(name, definition);
            write(
                    name,
                    IntStream.range(0, TIMES.size())
                            .mapToObj(i -> Map.of("id", i, "at", TIMES.get(i)))
                            .toList());
        });
        write("bare", List.of(Map.of("id", 9)));
        write("indexed", List.of(Map.of("id", 9)));
    }

    @Test
    void everyOperatorTakesTheWholeDay_indexedOrNot() {
        assertPasses("eq: '2026-03-31'", 1, 2, 3);
        assertPasses("not: '2026-03-31'", 0, 4, 5);
        assertPasses("lte: '2026-03-31'", 0, 1, 2, 3);
        assertPasses("lt: '2026-03-31'", 0);
        assertPasses("gte: '2026-03-31'", 1, 2, 3, 4, 5);
        assertPasses("gt: '2026-03-31'", 4, 5);
        assertPasses("gte: '2026-03-31', lte: '2026-03-31'", 1, 2, 3);
        assertPasses("in: ['2026-03-30', '2026-04-02', '2026-03-31T14:00:00Z']", 0, 2, 5);
        assertPasses("not_in: ['2026-03-30', '2026-04-02', '2026-03-31T14:00:00Z']", 1, 3, 4);
        assertPasses("lte: '9999-12-31'", 0, 1, 2, 3, 4, 5);
        assertPasses("eq: '2026-03-31T00:00:00'", 1);
        assertThat(query("{ indexed(where: {at: {eq: \"2026-03-31\"}}) { id } }")
                        .extensions()
                        .toString())
                .contains("index_range");
    }

    @Test
    void aDeleteTakesTheRowsThatAQueryShows() {
        assertThat(chestnut.delete(SCOPE, "indexed", Map.of("at", Map.of("gt", "2026-03-31"))))
                .isEqualTo(2);
        assertThat(chestnut.delete(SCOPE, "indexed", Map.of("not", Map.of("at", Map.of("eq", "2026-03-31")))))
                .isEqualTo(2);
        assertThat(column("{ indexed { id } }")).containsExactly(1, 2, 3);
    }

    private void assertPasses(String condition, Object... ids) {
        for (String table : SCHEMAS.keySet()) {
            String query = "{ %s(where: {at: {%s}}, order_by: 'at') { id } }".formatted(table, condition);
            assertThat(column(query.replace('\'', '"'))).as(query).containsExactly(ids);
        }
    }
}
