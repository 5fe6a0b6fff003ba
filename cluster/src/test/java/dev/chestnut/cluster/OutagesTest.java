package dev.chestnut.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Progress;
import dev.chestnut.api.TableStatus;
import dev.chestnut.cluster.pulsar.Worker;
import dev.chestnut.core.catalog.Tenants;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Parts of the cluster are stopped, down or killed, and nothing is lost. */
class OutagesTest extends ClusterTest {
    private static final String ITEMS =
            "{'fields': [{'name': 'id', 'type': 'integer', 'primary_key': true}, {'name': 'name', 'indexed': true}]}";
    private static final String DESKS = "id,name\n1,Walnut Desk\n2,Oak Shelf";

    @Test
    void withTheEmbedderStopped_rowsLoadAndAreFound_andVectorsFollowWhenItStarts() {
        putSchema("items", ITEMS);
        work(unique, Worker.ROW_WRITER, Worker.SPELLING_WRITER, Worker.VECTOR_WRITER);

        LoadReport report = over(cluster.open(false, unique))
                .load(
                        SCOPE,
                        List.of(file("items.csv", DESKS)),
                        LoadOptions.builder().waitForVectors(false).build(),
                        Progress.NONE);

        assertThat(report.vectorsOwed()).isEqualTo(2);
        assertThat(column("{ items(where: {name: {eq: \"Oak Shelf\"}}) { id } }"))
                .containsExactly(2);
        assertThat(found("walnut dsk")).first().isEqualTo("Walnut Desk");
        work(unique, Worker.EMBEDDER);
        eventually().until(() -> status("items").vectorsOwed() == 0);
        assertThat(ports.vectors().count(table("default", "items").vectors())).isEqualTo(2);
    }

    @Test
    void withSearchDown_rowsLoadChangeAndAnswerExactly_andSearchCatchesUp() {
        putSchema("items", ITEMS);
        load(
                "old.csv",
                "name\nPine Bench",
                LoadOptions.builder().indexes(List.of(new IndexDefinition(List.of("name"), true))));
        cluster.searchIsDown = true;

        chestnut.schemas().delete(TENANT, "old");
        assertThat(load("items.csv", DESKS, LoadOptions.builder().replace(true)).warnings())
                .anyMatch(warning -> warning.contains("is down"));
        write("items", List.of(Map.of("id", 3, "name", "Steel Locker")));
        assertThat(chestnut.delete(SCOPE, "items", Map.of("id", Map.of("eq", 2))))
                .isOne();

        assertThat(column("{ items(where: {name: {eq: \"Walnut Desk\"}}) { id } }"))
                .containsExactly(1);
        assertThat(column("{ items(where: {name: {eq: \"Oak Shelf\"}}) { id } }"))
                .isEmpty();
        assertThat(status("items").spellingsOwed()).isEqualTo(3);
        assertThat(status("items").problems()).containsExactly("The search server is down.");

        cluster.searchIsDown = false;
        catchUp();
        assertThat(found("steel lockr")).first().isEqualTo("Steel Locker");
        assertThat(status("items")).returns(2L, TableStatus::values).returns(0L, TableStatus::vectorsOwed);
        assertThat(status("items").problems()).isEmpty();
        assertThat(new Tenants(ports.catalog()).view(TENANT).garbage()).isEmpty();
    }

    @Test
    void rowWriterKilledDuringALoad_losesAndDoublesNothing() throws IOException {
        int rows = 30_000;
        Process worker = WorkerProcess.start(unique, Worker.ROW_WRITER);
        closeLater(worker::destroyForcibly);
        Chestnut loader = over(cluster.open(false, unique));
        LoadOptions options = LoadOptions.builder()
                .indexes(List.of(new IndexDefinition(List.of("bay"), false)))
                .build();
        AtomicLong storedAtKill = new AtomicLong(-1);

        LoadReport report = loader.load(
                SCOPE,
                List.of(file("lots.csv", csv("lot,bay", rows, lot -> lot + ",B" + lot % 10))),
                options,
                (step, done, total) -> {
                    if (step == Progress.Step.STORING && done == total && worker.isAlive()) {
                        eventually()
                                .pollInterval(Duration.ofMillis(5))
                                .until(() -> TestCluster.cassandra()
                                        .shared()
                                        .presence()
                                        .isShown("work/ROWS/default:" + unique));
                        worker.destroyForcibly().onExit().join();
                        storedAtKill.set(ports.rows().count(table("default", "lots")));
                        work(unique, Worker.ROW_WRITER);
                    }
                });

        assertThat(storedAtKill).hasValueBetween(0, rows - 1L);
        assertThat(report.rowsAfter()).isEqualTo(rows);
        assertThat(column("{ lots(limit: 0) { lot } }"))
                .isEqualTo(IntStream.range(0, rows).boxed().toList());
        assertThat(column("{ lots(where: {bay: {eq: \"B7\"}}, limit: 0) { lot } }"))
                .hasSize(rows / 10);
    }
}
