package dev.chestnut.core.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.engine.MemoryEngineTest;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class StagesTest extends MemoryEngineTest {
    private Stages stages() {
        return Stages.over(ports, engine.tenants(), engine.models());
    }

    @Test
    void embedder_asksTheModelOnlyForWhatIsMissing_andNeverForAnIdentifier() {
        write("York");
        embedded.clear();
        Optional<ValueEmbedder.Embedded> made =
                stages().embedder().embed(places(), List.of(city("York"), city("Ely"), city("ann@example.com")));
        assertThat(made.orElseThrow().entries())
                .extracting(VectorIndex.Entry::value)
                .containsExactly(city("Ely"));
        assertThat(embedded).containsExactly("Ely");
    }

    @Test
    void rowWriter_refusesABatchFromALaterCatalog_andDropsOneForAGenerationThatIsGone() {
        write("York");
        Table table = places();
        List<Row> rows = List.of(new Row("a", Map.of("city", "Ely"), ""));
        assertFails(
                ErrorCode.UNAVAILABLE,
                () -> stages().rowWriter()
                        .write(new RowBatch(
                                table.id(), table.generation(), Long.MAX_VALUE, 100, RowBatch.Action.PUT, rows)));
        stages().rowWriter().write(new RowBatch(table.id(), table.generation() + 1, 1, 100, RowBatch.Action.PUT, rows));
        assertThat(ports.rows().count(table)).isOne();
    }

    @Test
    void liveValues_includeAllOfAnIndexThatIsStillBeingFilled() {
        write("York");
        List<IndexValue> values = List.of(city("York"), city("Ely"));
        assertThat(LiveValues.among(ports.rows(), List.of(places()), values)).containsExactly(city("York"));
        new TableEdits(engine.tenants(), ports.rows()).scheduleRebuild(places(), places().indexes(), false);
        assertThat(LiveValues.among(ports.rows(), List.of(places()), values)).containsExactlyElementsOf(values);
    }
}
