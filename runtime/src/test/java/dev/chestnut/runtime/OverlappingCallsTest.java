package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.CheckReport;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Schema;
import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** One call runs from start to end in the middle of another, and neither loses a value or sees a stale one. */
class OverlappingCallsTest extends EngineTest {
    private static final Scope OTHER = new Scope(TENANT, "other");
    private static final String PLAIN =
            "{'fields': [{'name': 'id', 'type': 'integer', 'primary_key': true}, {'name': 'city'}]}";
    private static final String INDEXED = PLAIN.replace("]}", "], 'query-indexes': ['city']}");
    private static final String CITIES = "id,city\n1,Oslo\n2,Oslo\n3,Oslo\n4,Bergen";

    @Test
    void delete_whoseIndexIsRemovedMeanwhile_stillTakesItsRows() {
        putSchema("items", INDEXED);
        load("items.csv", CITIES);
        Runnable removeIndex = once(() -> putSchema("items", PLAIN));
        Map<String, Object> where = new AbstractMap<>() {
            @Override
            public Set<Entry<String, Object>> entrySet() {
                removeIndex.run();
                return Map.<String, Object>of("city", Map.of("eq", "Oslo")).entrySet();
            }
        };

        assertThat(chestnut.delete(SCOPE, "items", where)).isEqualTo(3);

        assertThat(column("{ items { id } }")).containsExactly(4);
    }

    @Test
    void reader_whoseIndexIsRemovedMeanwhile_getsNoStaleRow() {
        putSchema("items", INDEXED);
        load("items.csv", CITIES);
        Tenants tenants = new Tenants(ports.catalog());
        Table read = tenants.view(TENANT).table(SCOPE.collection(), "items");

        // As under a reader's lease, the index is no longer kept up, and not yet dropped.
        new SchemaEdits(tenants, ports.rows()).put(TENANT, SchemaRequest.of("items", PLAIN.replace('\'', '"')));
        chestnut.write(SCOPE, WriteRequest.of("items", List.of(Map.of("id", 1, "city", "Bergen")), "", false, false));
        chestnut.delete(SCOPE, "items", Map.of("id", Map.of("eq", 2)));

        try (Stream<Row> inOslo = ports.rows().lookup(read, new IndexValue("city", List.of("Oslo")), null)) {
            assertThat(inOslo.map(row -> row.cells().get("id"))).containsExactly("3");
        }
    }

    @Test
    void check_findsNoFault_inAnIndexThatIsRemovedMeanwhile() {
        putSchema("items", INDEXED);
        load("items.csv", CITIES);

        CheckReport report = chestnut.check(TENANT, at(Progress.Step.VERIFYING, () -> {
            new SchemaEdits(new Tenants(ports.catalog()), ports.rows())
                    .put(TENANT, SchemaRequest.of("items", PLAIN.replace('\'', '"')));
            chestnut.delete(SCOPE, "items", Map.of("id", Map.of("eq", 2)));
        }));

        assertThat(report.tables().getFirst().faults()).isEmpty();
    }

    @Test
    void replace_dropsNoField_thatAnotherCollectionBeganToUse() {
        load("items.csv", CITIES);

        assertConflict(() -> chestnut.load(
                SCOPE,
                List.of(file("items.csv", "id\n5")),
                LoadOptions.builder().replace(true).build(),
                at(Progress.Step.STORING, () -> load(OTHER, "items.csv", CITIES, LoadOptions.builder()))));

        assertThat(rows(OTHER, "{ items { city } }")).hasSize(4).contains(Map.of("city", "Bergen"));
        assertThat(column("{ items { id } }")).containsExactly(1, 2, 3, 4);
    }

    @Test
    void replace_isRefused_ifAFieldWasRemovedAndAddedAgain() {
        load("items.csv", CITIES);
        Tenants tenants = new Tenants(ports.catalog());
        Schema whole = tenants.view(TENANT).schema("items");
        String definition = tenants.view(TENANT).definition("items");

        assertConflict(() -> chestnut.load(
                SCOPE,
                List.of(file("items.csv", "id,city,size\n5,Oslo,2")),
                LoadOptions.builder().replace(true).build(),
                at(Progress.Step.STORING, () -> {
                    putSchema("items", "{'fields': [{'name': 'id', 'type': 'integer'}]}");
                    chestnut.schemas().put(TENANT, "items", definition);
                })));

        assertThat(tenants.view(TENANT).schema("items").fields()).isEqualTo(whole.fields());
        assertThat(column("{ items { id } }")).containsExactly(1, 2, 3, 4);
    }

    @Test
    void load_whoseFieldAnotherLoadDropped_storesNothing() {
        load("items.csv", CITIES);

        assertConflict(() ->
                loadOther(() -> load("items.csv", "id\n5", LoadOptions.builder().replace(true))));

        assertThat(rows(OTHER, "{ items { id } }")).isEmpty();
    }

    @Test
    void load_whoseSchemaWasMadeAgain_storesNoNullsInPlaceOfItsValues() {
        putSchema("items", PLAIN.replace("city", "town"));
        putSchema("items", PLAIN.replace("'city'", "'city', 'renamed_from': 'town'"));

        assertConflict(() -> loadOther(() -> {
            chestnut.schemas().delete(TENANT, "items");
            putSchema("items", PLAIN);
        }));

        assertThat(rows(OTHER, "{ items { id } }")).isEmpty();
    }

    @Test
    void load_whoseFieldIsRemovedFromTheDeclaredSchema_storesTheRest() {
        putSchema("items", PLAIN);

        loadOther(() -> putSchema("items", PLAIN.replace(", {'name': 'city'}", "")));

        assertThat(rows(OTHER, "{ items { id } }")).hasSize(4);
    }

    private void loadOther(Runnable whileChecking) {
        chestnut.load(
                OTHER,
                List.of(file("items.csv", CITIES)),
                LoadOptions.DEFAULTS,
                at(Progress.Step.CHECKING, whileChecking));
    }

    private static void assertConflict(Runnable call) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        ChestnutException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CONFLICT));
    }

    private static Progress at(Progress.Step wanted, Runnable action) {
        Runnable first = once(action);
        return (step, done, total) -> {
            if (step == wanted) {
                first.run();
            }
        };
    }

    private static Runnable once(Runnable action) {
        AtomicBoolean done = new AtomicBoolean();
        return () -> {
            if (!done.getAndSet(true)) {
                action.run();
            }
        };
    }
}
