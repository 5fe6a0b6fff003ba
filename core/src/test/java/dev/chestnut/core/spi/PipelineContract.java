package dev.chestnut.core.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.model.Models;
import dev.chestnut.core.stage.Backend;
import dev.chestnut.core.stage.Stages;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every {@link Pipeline} must do, over its profile's own stores. */
public abstract class PipelineContract {
    private static final Scope SCOPE = Scope.of("geo");

    private final List<String> embedded = new CopyOnWriteArrayList<>();
    private volatile boolean embedderDown;
    private Backend ports;
    private Tenants tenants;
    private Pipeline pipeline;
    private Table table;

    /** Opens the same stores each time within a test, empty at first. */
    protected abstract Backend open();

    @BeforeEach
    void createTable() {
        start();
        new SchemaEdits(tenants, ports.rows()).put(SCOPE.tenant(), SchemaRequest.of("places", """
                {"fields": [{"name": "city", "indexed": true}, {"name": "twin", "indexed": true}]}"""));
        table = new TableEdits(tenants, ports.rows()).open(SCOPE, "places", null, "model");
    }

    @AfterEach
    void stop() {
        ports.close();
    }

    @Test
    void batch_reachesEveryStore_andEachTextIsEmbeddedOnce() {
        pipeline.submit(
                put(new Row("a", Map.of("city", "Ely", "twin", "York"), ""), city("b", "Ely"), city("c", "York")));
        pipeline.submit(put(new Row("d", Map.of("city", "York", "twin", "Ely"), "")));
        awaitAll();

        assertThat(ports.rows().count(table)).isEqualTo(4);
        assertThat(ports.spelling().count(table.id())).isEqualTo(4);
        assertThat(ports.vectors().count(table.vectors())).isEqualTo(4);
        assertThat(embedded).containsExactlyInAnyOrder("Ely", "York");
        assertThat(Pipeline.Stage.values()).allMatch(stage -> pipeline.backlog(table.id(), stage) == 0);
    }

    @Test
    void failingStage_holdsUpNoOther_andItsWorkSurvivesARestart() {
        embedderDown = true;
        pipeline.submit(put(city("a", "Ely")));
        pipeline.await(table.id(), Pipeline.Stage.ROWS, () -> {});
        pipeline.await(table.id(), Pipeline.Stage.SPELLING, () -> {});
        assertThatThrownBy(() -> pipeline.await(table.id(), Pipeline.Stage.VECTORS, () -> {}))
                .hasMessageContaining("down");
        assertThat(ports.spelling().count(table.id())).isOne();

        stop();
        start();
        assertThat(pipeline.backlog(table.id(), Pipeline.Stage.VECTORS)).isPositive();
        embedderDown = false;
        awaitAll();
        assertThat(ports.vectors().count(table.vectors())).isOne();
    }

    @Test
    void replayedBatch_overwritesNoNewerRow() {
        RowBatch older = put(city("a", "Ely"));
        RowBatch newer = put(city("a", "York"));
        List.of(older, newer, older).forEach(pipeline::submit);
        awaitAll();
        assertThat(ports.rows().get(table, List.of("a"))).containsExactly(city("a", "York"));
    }

    @Test
    void lateBatch_revivesNoDeletedTable_andReachesNoSuccessor() {
        RowBatch late = put(city("a", "Ely"));
        new SchemaEdits(tenants, ports.rows())
                .deleteTable(new Scope(table.id().tenant(), table.id().collection()), table.name(), id -> {});
        pipeline.drop(table.id());
        Table successor = new TableEdits(tenants, ports.rows()).open(SCOPE, "places", null, "model");
        pipeline.submit(late);
        awaitAll();

        for (Table each : List.of(table, successor)) {
            assertThat(ports.rows().count(each)).isZero();
            assertThat(ports.spelling().count(each.id())).isZero();
        }
    }

    @Test
    void batchStampedBeforeASchemaChange_isFiledInTheNewIndex() {
        RowBatch stamped = put(new Row("a", Map.of("city", "Ely", "twin", "York"), ""));
        new SchemaEdits(tenants, ports.rows()).put(SCOPE.tenant(), SchemaRequest.of("places", """
                {"fields": [{"name": "city"}, {"name": "twin"}], "query-indexes": [["city", "twin"]]}"""));
        pipeline.submit(stamped);
        awaitAll();

        Table changed = tenants.view(SCOPE.tenant()).table(SCOPE.collection(), "places");
        assertThat(ports.rows().count(changed, new IndexValue("city,twin", List.of("Ely", "York"))))
                .isOne();
    }

    @Test
    void versions_keepGrowing_whenTheClockIsBehindTheStoredOnes() {
        long future = pipeline.nextVersion() + TimeUnit.DAYS.toMicros(1);
        pipeline.submit(RowBatch.of(table, future, RowBatch.Action.PUT, List.of(city("a", "Ely"))));
        awaitAll();
        stop();
        start();
        assertThat(pipeline.nextVersion()).isGreaterThan(future);
    }

    private void start() {
        ports = open();
        tenants = new Tenants(ports.catalog());
        pipeline = ports.start(Stages.over(ports, tenants, new Models(model -> new Embedder() {
            @Override
            public List<float[]> embed(List<String> texts) {
                if (embedderDown) {
                    throw new ChestnutException(ErrorCode.UNAVAILABLE, "The embedder is down.");
                }
                embedded.addAll(texts);
                return Collections.nCopies(texts.size(), new float[] {0.6f, 0.8f});
            }

            @Override
            public String fingerprint() {
                return model;
            }

            @Override
            public void close() {}
        })));
    }

    private void awaitAll() {
        Arrays.stream(Pipeline.Stage.values()).forEach(stage -> pipeline.await(table.id(), stage, () -> {}));
    }

    private RowBatch put(Row... rows) {
        return RowBatch.of(table, pipeline.nextVersion(), RowBatch.Action.PUT, List.of(rows));
    }

    private static Row city(String id, String city) {
        return new Row(id, Map.of("city", city), "");
    }
}
