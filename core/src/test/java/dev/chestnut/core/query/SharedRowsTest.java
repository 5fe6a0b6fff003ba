package dev.chestnut.core.query;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.decision.DecisionStore;
import dev.chestnut.core.engine.MemoryEngineTest;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.search.Searcher;
import dev.chestnut.core.spi.MemoryBackend;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Queries on rows that change while they are read. {@code StoreViewContract} covers {@code in} and {@code or}. */
class SharedRowsTest extends MemoryEngineTest {
    @Override
    protected MemoryBackend backend() {
        return MemoryBackend.shared();
    }

    @Test
    void sortInSeveralPasses_failsIfAWriteComesBetweenThem() {
        write("York", "Ely", "Bath");
        Order byCity = new Order(new Attribute.Stored(places().column("city")), false);
        try (Stream<Row> sorted = new Selector(ports.rows())
                .select(places(), Filter.ALL, byCity, null, new Demand(1, null), Trace.untimed())) {
            Iterator<Row> rows = sorted.iterator();
            assertThat(rows.next().cells()).containsEntry("city", "Bath");
            assertThat(rows.next().cells()).containsEntry("city", "Ely");
            write("Ayr");
            assertFails(ErrorCode.CONFLICT, rows::next);
        }
    }

    @Test
    void bestFirst_returnsARowOnce_thatMovesBetweenTheValuesLookedUp() {
        write("Saint Albans", "Saint Albans Road");
        Table table = places();
        try (Snapshot snapshot = engine.snapshots().open(SCOPE)) {
            FuzzyLookup fuzzy = new Searcher(
                            engine.models(),
                            Ranker.bundled(),
                            new DecisionStore(engine.ports().catalog()))
                    .fuzzyLookup();
            Condition condition = Filter.parseWithMatches(table, Map.of("city", Map.of("matches", "Saint Albans")))
                    .resolved(wanted -> fuzzy.resemblance(snapshot, table, wanted, Trace.untimed()), Fit.PASSING)
                    .condition();
            AtomicInteger lookups = new AtomicInteger();
            RowReader swapping = Reflection.newProxy(RowReader.class, (proxy, method, arguments) -> {
                Object result = method.invoke(ports.rows(), arguments);
                if (method.getName().equals("lookup") && lookups.incrementAndGet() == 1) {
                    write("Saint Albans Road", "Saint Albans");
                }
                return result;
            });
            Access.Source source = new Access.Source(swapping, table, Trace.untimed());
            assertThat(BestFirst.open(source, condition, new Demand(10, null), null)
                            .map(hit -> hit.row().cells().get("id")))
                    .containsExactly("1", "0");
            assertThat(lookups).hasPositiveValue();
        }
    }
}
