package dev.chestnut.core.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.engine.MemoryEngineTest;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Whatever is answered from columns must be what the rows themselves give. */
class ColumnScanTest extends MemoryEngineTest {
    private static final int ROWS = 5_000;
    private static final List<Map<String, ?>> FILTERS = List.of(
            Map.of(),
            Map.of("n", Map.of("eq", 7)),
            Map.of("n", Map.of("gte", 3)),
            Map.of("n", Map.of("is_null", true)),
            Map.of("half", Map.of("eq", "a")),
            Map.of("id", Map.of("not_in", List.of(1)), "word", Map.of("eq", "nothing")),
            Map.of("not", Map.of("n", Map.of("lt", 48))),
            Map.of("word", Map.of("startsWith", "W1", "ignore_case", true), "n", Map.of("lte", 20)),
            Map.of("or", List.of(Map.of("at", Map.of("eq", "2031-05-02")), Map.of("word", Map.of("endsWith", "33")))));

    private final Random random = new Random(1);

    @BeforeEach
    void fill() {
        retype("float");
        put(IntStream.range(0, ROWS).mapToObj(this::row).toList());
    }

    @Test
    void pages_areThoseOfTheRows_underAnyFilterAndOrder() {
        for (int round = 0; round < 60; round++) {
            if (round % 10 == 9) {
                put(List.of(row(random.nextInt(ROWS + 5))));
            }
            try (Snapshot snapshot = engine.snapshots().open(SCOPE)) {
                Table table = snapshot.table("t");
                Filter filter = Filter.parse(table, FILTERS.get(round % FILTERS.size()));
                Order order = round < 2 * FILTERS.size() ? Order.BY_ID : anyOrder(table);
                List<Row> expected =
                        page(new Selector(snapshot.rows()), table, filter, order, null, ROWS * 2, Trace.untimed());

                List<Row> paged = new ArrayList<>();
                for (boolean more = true; more; ) {
                    int size = 1 + random.nextInt(paged.isEmpty() ? 30 : 2_500);
                    Order.Position after = paged.isEmpty() ? null : order.positionOf(paged.getLast());
                    List<Row> page = page(byColumns(snapshot), table, filter, order, after, size, Trace.untimed());
                    paged.addAll(page);
                    more = page.size() == size;
                }

                assertThat(paged).as("round %s, %s", round, order).isEqualTo(expected);
            }
        }
    }

    @Test
    void aLaterPage_looksAtNoMoreRowsThanItReturns() {
        try (Snapshot snapshot = engine.snapshots().open(SCOPE)) {
            Table table = snapshot.table("t");
            Order order = new Order(join(snapshot).resolve("word"), true);
            List<Row> first = page(byColumns(snapshot), table, Filter.ALL, order, null, 10, Trace.untimed());
            Trace trace = Trace.untimed();

            page(byColumns(snapshot), table, Filter.ALL, order, order.positionOf(first.getLast()), 10, trace);

            assertThat(trace.rowsRead()).isEqualTo(10);
        }
    }

    @Test
    void groupsAndWarnings_areThoseOfTheRows_asTheTypeChanges() {
        for (String type : List.of("float", "integer", "float")) {
            retype(type);
            for (Map<String, ?> where : FILTERS) {
                try (Snapshot snapshot = engine.snapshots().open(SCOPE)) {
                    assertThat(groups(byColumns(snapshot), snapshot, where))
                            .as("%s as %s", where, type)
                            .isEqualTo(groups(new Selector(snapshot.rows()), snapshot, where));
                }
            }
        }
    }

    @Test
    void snapshotsOfTwoStates_eachSeeTheirOwnRows() {
        Map<String, ?> fresh = Map.of("word", Map.of("eq", "fresh"));
        try (Snapshot before = engine.snapshots().open(SCOPE)) {
            assertThat(groups(byColumns(before), before, fresh).getFirst()).isEmpty();
            put(List.of(Map.of("id", 3, "word", "fresh")));
            try (Snapshot after = engine.snapshots().open(SCOPE)) {
                assertThat(groups(byColumns(after), after, fresh).getFirst()).hasSize(1);
                assertThat(groups(byColumns(before), before, fresh).getFirst()).isEmpty();
                assertThat(groups(byColumns(after), after, fresh).getFirst()).hasSize(1);
            }
        }
    }

    private static List<List<?>> groups(Selector selector, Snapshot snapshot, Map<String, ?> where) {
        Table table = snapshot.table("t");
        Trace trace = Trace.untimed();
        Grouping grouping = new Grouping(
                table,
                List.of(join(snapshot).resolve("n"), join(snapshot).resolve("at.month")),
                Stream.of(Measure.Function.values())
                        .map(function -> new Measure(function, table.column("n")))
                        .toList(),
                trace);
        selector.group(table, Filter.parse(table, where), grouping, trace);
        return List.of(grouping.groups(), trace.warnings(), List.of(trace.rowsRead()));
    }

    private static List<Row> page(
            Selector selector, Table table, Filter filter, Order order, Order.Position after, int size, Trace trace) {
        try (Stream<Row> rows = selector.select(table, filter, order, after, new Demand(size, null), trace)) {
            return rows.limit(size).toList();
        }
    }

    private static Selector byColumns(Snapshot snapshot) {
        return new Selector(snapshot, join(snapshot));
    }

    private static Join join(Snapshot snapshot) {
        return new Join(snapshot.table("t"), new Relations(snapshot.tables()));
    }

    private Order anyOrder(Table table) {
        List<String> names = new ArrayList<>(List.of("n", "word", "at", "at.day", "_id"));
        Collections.shuffle(names, random);
        Join join = new Join(table, new Relations(List.of(table)));
        List<Order> keys = names.subList(0, 1 + random.nextInt(3)).stream()
                .map(name -> new Order(join.resolve(name), random.nextBoolean()))
                .toList();
        return new Order(keys.getFirst().attribute(), keys.getFirst().descending(), keys.subList(1, keys.size()));
    }

    /** Equal values are written in several ways, and any field may be absent. */
    private Map<String, Object> row(int id) {
        Map<String, Object> row = new HashMap<>(Map.of(
                "n",
                random.nextInt(50) + List.of("", ".0", ".5", ".50").get(random.nextInt(4)),
                "word",
                (random.nextBoolean() ? "w" : "W") + random.nextInt(400),
                "at",
                "2031-0%s-0%sT0%s"
                        .formatted(
                                4 + random.nextInt(3),
                                1 + random.nextInt(9),
                                random.nextBoolean() ? "1:00:00Z" : "3:00:00+02:00"),
                "half",
                random.nextBoolean() ? "a" : "b"));
        row.keySet().removeIf(field -> random.nextInt(20) == 0);
        row.put("id", id);
        return row;
    }

    private void put(List<Map<String, Object>> rows) {
        engine.writes(SCOPE).write(WriteRequest.of("t", rows));
    }

    private void retype(String type) {
        String json = """
            {"fields": [{"name": "id", "type": "integer", "primary_key": true}, {"name": "n", "type": "%s"},
                        {"name": "word"}, {"name": "at", "type": "timestamp"}, {"name": "half", "indexed": true}]}""".formatted(type);
        new SchemaEdits(engine.tenants(), ports.rows())
                .put(TENANT, SchemaRequest.of("t", json).withYes(true));
    }
}
