package dev.chestnut.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Progress;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.cluster.pulsar.Worker;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.model.Models;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.Pipeline.Stage;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.spi.SupportsPausing;
import dev.chestnut.core.stage.Stages;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Engines that share no lock, and stages that run in the worst order. */
class SeveralEnginesTest extends ClusterTest {
    private static final String FIELDS = "'fields': [{'name': 'id', 'primary_key': true}, {'name': 'name'}]";
    private static final String PLAIN = "{" + FIELDS + "}";
    private static final String FUZZY = "{" + FIELDS + ", 'indexes': ['name']}";

    @Test
    void valueThatIsSweptBetweenItsSpellingAndItsRow_isFoundAgain() {
        putSchema("items", FUZZY);
        write("items", List.of(item("a", "Walnut Desk")));
        Pipeline sender = sendWhileNoRowWriterRuns(item("b", "Walnut Desk"));
        work(unique, Worker.SPELLING_WRITER, Worker.EMBEDDER, Worker.VECTOR_WRITER);
        Table table = table("default", "items");
        eventually()
                .until(() ->
                        sender.backlog(table.id(), Stage.SPELLING) + sender.backlog(table.id(), Stage.VECTORS) == 0);

        List<IndexValue> value = List.of(new IndexValue("name", List.of("Walnut Desk")));
        SupportsPausing.of(sender).whilePaused(table.id(), () -> {
            ports.spelling().remove(table.id(), value);
            ports.vectors().remove(table.vectors(), value);
        });
        catchUp();

        assertThat(ports.spelling().missing(table.id(), value)).isEmpty();
        assertThat(ports.vectors().missing(table.vectors(), value)).isEmpty();
    }

    @Test
    void rowThatABackfillPassesWhileItIsOnItsWay_isIndexedAllTheSame() {
        putSchema("items", PLAIN);
        write("items", List.of(item("a", "Oak Shelf")));
        sendWhileNoRowWriterRuns(item("b", "Walnut Desk"));

        putSchema("items", FUZZY);
        Tenants tenants = new Tenants(ports.catalog());
        Table table = table("default", "items");
        new TableEdits(tenants, ports.rows())
                .finishBackfill(table, tenants.view(TENANT).backfill(table).orElseThrow());
        catchUp();

        assertThat(column("{ items(where: {name: {eq: \"Walnut Desk\"}}) { id } }"))
                .containsExactly("b");
        assertThat(found("walnut dsk")).first().isEqualTo("Walnut Desk");
    }

    @Test
    void rowsOnTheirWayWhenTheKeyIsChanged_areNotStoredUnderTheOldOne() {
        putSchema("items", PLAIN);
        new TableEdits(new Tenants(ports.catalog()), ports.rows()).open(SCOPE, "items", null, null);
        Pipeline sender = sendWhileNoRowWriterRuns(item("a", "Oak Shelf"));

        putSchema("items", "{'fields': [{'name': 'id'}, {'name': 'name', 'primary_key': true}]}");
        work(unique, Worker.ROW_WRITER);

        assertThatThrownBy(() -> sender.await(table("default", "items").id(), Stage.ROWS, () -> {}))
                .hasMessageContaining("key");
        assertThat(column("{ items { id } }")).isEmpty();
        assertThat(chestnut.status(TENANT).rejected()).hasSize(1);
    }

    @Test
    void exportOnOneEngine_keepsItsRows_whileAnotherReplacesTheTable() {
        load(
                "items.csv",
                csv("id,name", 3000, id -> id + ",Old"),
                LoadOptions.builder().key(List.of("id")));
        Table old = table("default", "items");
        Chestnut reader = over(cluster.open());
        ByteArrayOutputStream exported = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                if (size() == 0) {
                    load("items.csv", "id,name\n1,New", LoadOptions.builder().replace(true));
                    assertThat(ports.rows().count(old)).isEqualTo(3000);
                }
                super.write(bytes, offset, length);
            }
        };

        assertThat(reader.export(SCOPE, ExportRequest.of("items", FileFormat.JSONL), exported))
                .isEqualTo(3000);

        catchUp();
        assertThat(ports.rows().count(old)).isZero();
    }

    @Test
    void racingWritesDeletesAndIndexChanges_leaveIndexesThatAgreeWithTheRows() throws Exception {
        putSchema("items", FUZZY);
        List<Chestnut> engines = List.of(chestnut, over(cluster.open()), over(cluster.open()));
        List<Callable<Object>> racers = new ArrayList<>();
        for (Chestnut engine : engines) {
            Random random = new Random(racers.size());
            racers.add(Executors.callable(() -> IntStream.range(0, 12).forEach(step -> act(engine, random))));
        }
        try (ExecutorService threads = Executors.newFixedThreadPool(racers.size())) {
            for (Future<Object> done : threads.invokeAll(racers)) {
                done.get();
            }
        }

        catchUp();

        assertThat(chestnut.check(TENANT, Progress.NONE).tables())
                .singleElement()
                .satisfies(table -> assertThat(table.faults()).isEmpty());
        assertThat(status("items").rows()).isEqualTo(column("{ items { id } }").size());
    }

    private static void act(Chestnut engine, Random random) {
        String name = "Panel " + random.nextInt(4);
        switch (random.nextInt(6)) {
            case 0 -> engine.delete(SCOPE, "items", Map.of("name", Map.of("eq", name)));
            case 1 -> {
                Stream.of(PLAIN, FUZZY)
                        .forEach(schema -> engine.schemas().put(TENANT, "items", schema.replace('\'', '"')));
                engine.catchUp(SCOPE, CatchUpRequest.ALL, Progress.NONE);
            }
            default ->
                engine.write(
                        SCOPE,
                        WriteRequest.of(
                                "items",
                                random.ints(3, 0, 6)
                                        .mapToObj(id -> item("k" + id, name))
                                        .toList()));
        }
    }

    /** Sends a row to this test's own flow, where it waits until a worker is put there. */
    private Pipeline sendWhileNoRowWriterRuns(Map<String, String> cells) {
        ClusterPorts other = cluster.open(false, unique);
        Pipeline pipeline = other.start(Stages.over(other, new Tenants(other.catalog()), new Models(models)));
        closeLater(other::close);
        pipeline.submit(RowBatch.of(
                table("default", "items"),
                pipeline.nextVersion(),
                RowBatch.Action.PUT,
                List.of(new Row(cells.get("id"), cells, ""))));
        return pipeline;
    }

    private static Map<String, String> item(String id, String name) {
        return Map.of("id", id, "name", name);
    }
}
