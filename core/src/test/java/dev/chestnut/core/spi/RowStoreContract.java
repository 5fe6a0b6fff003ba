package dev.chestnut.core.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Collections2;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Schema;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every {@link RowStore} must do. */
public abstract class RowStoreContract {
    private static final TableId ID = new TableId("tenant", "geo", "places", 7);
    private static final Column CITY = new Column(Field.of("city", FieldType.STRING), "city");
    private static final Column SIZE = new Column(Field.of("size", FieldType.FLOAT), "size");
    private static final Index BY_CITY = new Index("city", List.of(CITY), true);
    private static final Index BY_BOTH = new Index("city,size", List.of(CITY, SIZE), false);
    protected static final Table TABLE = table(ID, 0, List.of(BY_CITY, BY_BOTH), Set.of());

    /** Empty at the start of each test. */
    protected abstract RowStore store();

    /** Closes the store and opens it again. */
    protected abstract void restart();

    @Test
    void unwrittenTable_readsAsEmpty() {
        assertThat(scan(TABLE, null)).isEmpty();
        assertThat(store().count(TABLE)).isZero();
        assertThat(store().get(TABLE, List.of("a"))).isEmpty();
        assertThat(store().held(TABLE, List.of(city("Ely")))).isEmpty();
        store().dropGeneration(ID, 0);
    }

    @Test
    void put_keepsEveryCharacter() {
        Row row = new Row("\2" + "17\1é\0", Map.of("city", "a\0b 色 😀", "size", "1.50", "note", ""), "file:///a b");
        store().put(TABLE, List.of(row), 1);
        restart();
        assertThat(store().get(TABLE, List.of("other", row.id()))).containsExactly(row);
        assertThat(lookup(TABLE, city("a\0b 色 😀"), null)).containsExactly(row.id());
        assertThat(lookup(TABLE, city("a"), null)).isEmpty();
    }

    @Test
    void scanCells_givesThoseAskedFor_ofEveryRow() {
        Row full =
                new Row("a", Map.of("city", "Ely 色", "cit", "no", "größe", "x".repeat(300), "note", ""), "file:///a");
        store().put(TABLE, List.of(full, new Row("b", Map.of("note", "city"), "")), 1);

        List<String> seen = new ArrayList<>();
        store().scanCells(TABLE, List.of("größe", "city"), 3)
                .forEach(stretch -> stretch.forEach((id, cells) -> seen.add(id + cells[1] + cells[0])));
        assertThat(seen).containsExactly("aEly 色" + "x".repeat(300), "bnullnull");
    }

    @Test
    void scan_isInCodePointOrder_andResumes() {
        store().put(
                        TABLE,
                        Stream.of("😀", "b", "\uFFFD", "a", "ab")
                                .map(id -> row(id, "Ely"))
                                .toList(),
                        1);
        assertThat(scan(TABLE, null)).containsExactly("a", "ab", "b", "\uFFFD", "😀");
        assertThat(scan(TABLE, "a")).containsExactly("ab", "b", "\uFFFD", "😀");
        assertThat(lookup(TABLE, city("Ely"), "aa")).containsExactly("ab", "b", "\uFFFD", "😀");
    }

    @Test
    void rowsThatShareAValue_areAllKept() {
        store().put(
                        TABLE,
                        IntStream.range(0, 12_000)
                                .mapToObj(i -> row("r" + i, i % 2 == 0 ? "Ely" : "Ely Port"))
                                .toList(),
                        1);
        assertThat(lookup(TABLE, city("Ely"), null))
                .hasSize(6000)
                .doesNotHaveDuplicates()
                .isSorted();
        assertThat(store().count(TABLE, city("Ely"))).isEqualTo(6000);
        assertThat(store().count(TABLE)).isEqualTo(12_000);
    }

    @Test
    void put_sameId_replacesTheRowInEveryIndex() {
        store().put(TABLE, List.of(new Row("a", Map.of("city", "Ely", "size", "2.0"), "")), 1);
        assertThat(lookup(TABLE, new IndexValue("city,size", List.of("Ely", "2")), null))
                .containsExactly("a");
        store().put(TABLE, List.of(row("a", "Bath"), row("a", "York")), 2);

        assertThat(store().get(TABLE, List.of("a"))).containsExactly(row("a", "York"));
        assertThat(store().count(TABLE)).isOne();
        assertThat(store().held(TABLE, List.of(city("Ely"), city("Bath"), city("York"))))
                .containsExactly(city("York"));
        assertThat(lookup(TABLE, new IndexValue("city,size", List.of("Ely", "2")), null))
                .isEmpty();
        assertThat(lookup(TABLE, new IndexValue("city,size", List.of("York", "")), null))
                .containsExactly("a");
    }

    @Test
    void emptyText_isAValue_andNoCellIsNone() {
        store().put(TABLE, List.of(row("a", ""), new Row("b", Map.of(), "")), 1);
        assertThat(lookup(TABLE, city(""), null)).containsExactly("a");
        assertThat(scan(TABLE, null)).containsExactly("a", "b");
    }

    @Test
    void writes_inAnyOrderAndRepeated_endInTheSameState() {
        List<Consumer<Table>> writes = List.of(
                table -> store().put(table, List.of(row("a", "Ely"), row("b", "Ely"), row("c", "Ely")), 1),
                table -> store().remove(table, List.of("a", "b"), 2),
                table -> store().put(table, List.of(row("b", "York"), row("c", "Bath")), 3),
                table -> store().remove(table, List.of("c"), 4));
        int generation = 0;
        for (List<Integer> order : Collections2.permutations(List.of(0, 1, 2, 3))) {
            Table table = table(ID, generation++, TABLE.indexes(), Set.of());
            order.forEach(i -> writes.get(i).accept(table));
            order.forEach(i -> writes.get(i).accept(table));

            assertThat(store().get(table, List.of("a", "b", "c")))
                    .as("%s", order)
                    .containsExactly(row("b", "York"));
            assertThat(store().count(table)).isOne();
            assertThat(store().held(table, List.of(city("Ely"), city("Bath"), city("York"))))
                    .containsExactly(city("York"));
        }
    }

    @Test
    void backfill_filesRowsAsTheyAreNow() {
        store().put(
                        table(ID, 0, List.of(), Set.of()),
                        List.of(row("a", "Ely"), row("b", "Ely"), row("c", "Ely"), row("d", "Ely")),
                        1);
        Table filling = table(ID, 0, List.of(BY_CITY), Set.of("city"));
        store().put(filling, List.of(row("b", "York"), row("d", "Ely")), 2);
        store().remove(filling, List.of("c"), 3);
        store().backfill(filling, List.of("a", "b", "c", "d"));

        assertThat(lookup(filling, city("Ely"), null)).containsExactly("a", "d");
        assertThat(lookup(filling, city("York"), null)).containsExactly("b");
    }

    @Test
    void drops_takeOnlyWhatTheyName() {
        Table next = table(ID, 1, TABLE.indexes(), Set.of());
        Table neighbour = table(new TableId("tenant", "geo_old", "places", 8), 0, TABLE.indexes(), Set.of());
        List.of(TABLE, next, neighbour).forEach(table -> store().put(table, List.of(row("a", "Ely")), 1));

        store().dropGeneration(ID, 0);
        store().dropIndex(ID, 1, "city");

        assertThat(scan(TABLE, null)).isEmpty();
        assertThat(store().count(TABLE)).isZero();
        assertThat(lookup(next, city("Ely"), null)).isEmpty();
        assertThat(lookup(next, new IndexValue("city,size", List.of("Ely", "")), null))
                .containsExactly("a");
        assertThat(lookup(neighbour, city("Ely"), null)).containsExactly("a");
    }

    @ParameterizedTest
    @EnumSource
    void ranges_agreeWithTheEnginesOrder(FieldType type) {
        assumeTrue(store().ordered().isPresent(), "This store keeps no order of values");
        Random random = new Random(type.name().hashCode());
        Column column = new Column(Field.of("v", type), "v");
        Index index = new Index("v", List.of(column), false);
        Table table = table(ID, 0, List.of(index), Set.of());
        List<Row> rows = IntStream.range(0, 300)
                .mapToObj(i -> new Row("r" + i, Map.of("v", sample(type, random)), ""))
                .toList();
        store().put(table, rows, 1);
        store().put(table, List.of(new Row("none", Map.of(), "")), 1);
        Comparator<Row> ascending =
                Comparator.comparing(column::value, Values::compare).thenComparing(Row::id);

        for (int round = 0; round < 60; round++) {
            Object from = random.nextBoolean() ? null : Values.parse(type, sample(type, random));
            Object to = random.nextBoolean() ? null : Values.parse(type, sample(type, random));
            String prefix = type == FieldType.STRING && random.nextBoolean() ? sample(type, random) : null;
            Row after = random.nextBoolean() ? null : rows.get(random.nextInt(rows.size()));
            boolean descending = random.nextBoolean();
            Comparator<Row> order = descending ? ascending.reversed() : ascending;
            OrderedIndexes.Range range = new OrderedIndexes.Range(
                    from,
                    to,
                    prefix,
                    descending,
                    after == null ? null : new OrderedIndexes.Position(column.value(after), after.id()));
            try (Stream<Row> found = store().ordered().orElseThrow().scan(table, index, range)) {
                assertThat(found.toList())
                        .as("%s", range)
                        .isEqualTo(rows.stream()
                                .filter(row -> from == null || Values.compare(column.value(row), from) >= 0)
                                .filter(row -> to == null || Values.compare(column.value(row), to) <= 0)
                                .filter(row ->
                                        prefix == null || row.cells().get("v").startsWith(prefix))
                                .filter(row -> after == null || order.compare(row, after) > 0)
                                .sorted(order)
                                .toList());
            }
        }
    }

    private static String sample(FieldType type, Random random) {
        return switch (type) {
            case STRING ->
                random.ints(random.nextInt(4), 0, 6)
                        .mapToObj(List.of("\0", "\1", "a", "b", "\uFFFD", "😀")::get)
                        .collect(Collectors.joining());
            case INTEGER -> Integer.toString(random.nextInt(-120, 120));
            case LONG ->
                new BigInteger(random.nextInt(90), random)
                        .multiply(BigInteger.valueOf(random.nextInt(-1, 2)))
                        .toString();
            case FLOAT ->
                BigDecimal.valueOf(random.nextInt(-120, 120), random.nextInt(-3, 4))
                        .toPlainString();
            case BOOLEAN -> Boolean.toString(random.nextBoolean());
            case DATE -> LocalDate.ofEpochDay(random.nextInt(-700_000, 700_000)).toString();
            case TIME -> Values.text(LocalTime.ofNanoOfDay(random.nextInt(170) * 500_000_000L));
            case TIMESTAMP ->
                Instant.ofEpochMilli(random.nextInt(-50, 50) * 250L)
                        .atOffset(ZoneOffset.ofHours(random.nextInt(-3, 4)))
                        .toString();
            case UUID -> new UUID(random.nextLong(), 1).toString();
        };
    }

    private static Table table(TableId id, int generation, List<Index> indexes, Set<String> unfilled) {
        Schema schema = new Schema(
                id.schema(), "", List.of(CITY.field(), SIZE.field()), List.of(), List.of(), List.of(), false);
        return new Table(id, generation, 1, schema, List.of(CITY, SIZE), indexes, unfilled, Set.of(), null, null);
    }

    private static Row row(String id, String city) {
        return new Row(id, Map.of("city", city), "");
    }

    private static IndexValue city(String city) {
        return new IndexValue("city", List.of(city));
    }

    private List<String> scan(Table table, String afterId) {
        try (Stream<Row> rows = store().scan(table, afterId)) {
            return rows.map(Row::id).toList();
        }
    }

    private List<String> lookup(Table table, IndexValue value, String afterId) {
        try (Stream<Row> rows = store().lookup(table, value, afterId)) {
            return rows.map(Row::id).toList();
        }
    }
}
