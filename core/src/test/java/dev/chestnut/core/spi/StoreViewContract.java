package dev.chestnut.core.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.reflect.Reflection;
import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Selector;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What every {@link StoreView} must do while rows change, and what a selection through it then returns. */
public abstract class StoreViewContract {
    private static final Scope SCOPE = Scope.of("geo");
    private static final int ROWS = 600;

    private Ports ports;
    private Table table;
    private long version = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());

    /** Empty at the start of each test. */
    protected abstract Ports ports();

    @BeforeEach
    void createTable() {
        ports = ports();
        Tenants tenants = new Tenants(ports.catalog());
        new SchemaEdits(tenants, ports.rows()).put(SCOPE.tenant(), SchemaRequest.of("places", """
                {"fields": [{"name": "city", "indexed": true}, {"name": "twin", "indexed": true}]}"""));
        table = new TableEdits(tenants, ports.rows()).open(SCOPE, "places", null, "model");
        moveAllTo("York");
    }

    @Test
    void rowsThatMoveBetweenTwoLookups_areStillFound_orTheMoveIsTold() {
        try (StoreView view = ports.view()) {
            OptionalLong moves = view.rows().moves(table);
            assertThat(view.rows().count(table, city("Ely"))).isZero();
            moveAllTo("Ely");
            if (moves.isEmpty()) {
                assertThat(view.rows().count(table, city("York"))).isEqualTo(ROWS);
                assertThat(view.rows().held(table, List.of(city("Ely")))).isEmpty();
                assertThat(view.rows().get(table, List.of("r0"))).containsExactly(row(0, "York"));
            } else {
                assertThat(view.rows().moves(table)).isNotEqualTo(moves);
            }
        }
    }

    /** With 2 values the lookups are merged in id order, and with 100 they are read in turn. */
    @ParameterizedTest
    @CsvSource({"in,2,1", "in,2,1000", "in,100,1", "in,100,1000", "or,2,1", "or,2,1000", "or,100,1000"})
    void selection_returnsEachRowOnce_whileTheyMoveAfterItsLookups(String operator, int values, int times) {
        List<String> cities = Stream.concat(
                        Stream.of("Ely", "York"), IntStream.range(2, values).mapToObj(i -> "Z" + i))
                .toList();
        Filter filter = Filter.parse(
                table,
                operator.equals("in")
                        ? Map.of("city", Map.of("in", cities))
                        : Map.of(
                                "or",
                                List.of(
                                        Map.of("city", Map.of("eq", "Ely")),
                                        Map.of("twin", Map.of("in", cities.subList(1, values))))));
        AtomicInteger left = new AtomicInteger(times);
        try (StoreView view = ports.view()) {
            // The rows leave each value just before it is looked up.
            RowReader chased = Reflection.newProxy(RowReader.class, (proxy, method, arguments) -> {
                if (method.getName().equals("lookup") && arguments[1] instanceof IndexValue value) {
                    if (value.text().equals("York") && left.getAndDecrement() > 0) {
                        moveAllTo("Ely");
                    } else if (value.text().equals("Ely") && left.get() > 0) {
                        moveAllTo("York");
                    }
                }
                return method.invoke(view.rows(), arguments);
            });
            try (Stream<Row> rows = new Selector(chased).selectUnordered(table, filter, Trace.untimed())) {
                assertThat(rows.map(Row::id).toList()).hasSize(ROWS).doesNotHaveDuplicates();
            }
        }
        assertThat(left.get()).isLessThan(times);
    }

    @Test
    void stamp_differsOnlyAfterAWrite() {
        OptionalLong before = stamp();
        assertThat(before).isPresent().isEqualTo(stamp());
        ports.rows().remove(table, List.of("r0"), ++version);
        assertThat(stamp()).isPresent().isNotEqualTo(before);
    }

    @Test
    void changedSince_hasEachRowAsItWasAndAsItBecame_orNoAnswer() {
        long before = stamp().orElseThrow();
        List<Row> old = ports.rows().get(table, List.of("r0", "r1"));
        Row moved = new Row("r1", Map.of("city", "York"), "");
        ports.rows().remove(table, List.of("r0"), ++version);
        ports.rows().put(table, List.of(moved), ++version);

        try (StoreView view = ports.view()) {
            Optional<List<Row>> changed = view.rows().changedSince(table, before);
            assumeTrue(changed.isPresent(), "This store remembers no changes");
            assertThat(changed.orElseThrow()).hasSize(3).containsAll(old).contains(moved);
            assertThat(view.rows().changedSince(table, stamp().orElseThrow())).contains(List.of());
        }
    }

    @Test
    void valuesThatAreSweptMeanwhile_areStillFound() {
        List<String> terms = List.of("york");
        float[] vector = {0.6f, 0.8f};
        try (StoreView view = ports.view()) {
            assumeTrue(view.rows().moves(table).isEmpty(), "These stores hold no state");
        }
        ports.spelling().add(table.id(), List.of(new SpellingIndex.Entry(city("York"), terms)));
        ports.spelling().flush(table.id());
        ports.vectors().add(table.vectors(), List.of(new VectorIndex.Entry(city("York"), vector)));
        ports.vectors().flush(table.vectors());
        try (StoreView view = ports.view()) {
            ports.spelling().remove(table.id(), List.of(city("York")));
            ports.spelling().flush(table.id());
            ports.vectors().drop(table.vectors());
            assertThat(view.spelling().candidates(table.id(), Set.of("city"), terms, 5))
                    .containsExactly(city("York"));
            assertThat(view.vectors().nearest(table.vectors(), Set.of("city"), vector, 5))
                    .hasSize(1);
            assertThat(view.vectors().get(table.vectors(), List.of(city("York"))))
                    .containsOnlyKeys(city("York"));
        }
        try (StoreView view = ports.view()) {
            assertThat(view.spelling().candidates(table.id(), Set.of("city"), terms, 5))
                    .isEmpty();
        }
    }

    private OptionalLong stamp() {
        try (StoreView view = ports.view()) {
            return view.rows().stamp(table);
        }
    }

    private void moveAllTo(String city) {
        ports.rows()
                .put(table, IntStream.range(0, ROWS).mapToObj(i -> row(i, city)).toList(), ++version);
    }

    private static Row row(int number, String city) {
        return new Row("r" + number, Map.of("city", city, "twin", city), "");
    }

    private static IndexValue city(String city) {
        return new IndexValue("city", List.of(city));
    }
}
