package dev.chestnut.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Progress;
import dev.chestnut.api.TableStatus;
import dev.chestnut.cluster.pulsar.Worker;
import dev.chestnut.core.table.Table;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The stages of search, each killed with a message half done. {@link OutagesTest} kills the row writer. Too slow for
 * every build: {@code ./scripts/test -pl cluster -am -Dtest=KilledWorkersIT}.
 */
class KilledWorkersIT extends ClusterTest {
    private static final int ROWS = 12_000;
    private static final int NAMES = 1500;
    private static final int KILLED_BY_SIGKILL = 128 + 9;

    KilledWorkersIT() {
        cluster.searchInQdrant();
    }

    @ParameterizedTest
    @EnumSource(names = {"SPELLING_WRITER", "EMBEDDER", "VECTOR_WRITER"})
    void workerKilledDuringALoad_losesAndDoublesNothing(Worker victim) throws IOException {
        putSchema(
                "lots",
                "{'fields': [{'name': 'lot', 'type': 'integer', 'primary_key': true}, {'name': 'name', 'indexed': true}]}");
        Process worker = WorkerProcess.start(unique, victim);
        closeLater(worker::destroyForcibly);
        work(unique, EnumSet.complementOf(EnumSet.of(victim)).toArray(Worker[]::new));
        Chestnut loader = over(cluster.open(false, unique));
        String lots = csv("lot,name", ROWS, lot -> lot + ",Panel " + lot * NAMES / ROWS);

        CompletableFuture<LoadReport> load = CompletableFuture.supplyAsync(() -> loader.load(
                SCOPE, List.of(file("lots.csv", lots)), LoadOptions.builder().build(), Progress.NONE));
        WorkerProcess.awaitHalfDone(worker);
        assertThat(worker.destroyForcibly().onExit().join().exitValue()).isEqualTo(KILLED_BY_SIGKILL);
        assertThat(load).isNotDone();
        assertThat(Math.min(spellings(), vectors())).isLessThan(NAMES);
        work(unique, victim);

        assertThat(load.join().warnings()).isEmpty();
        assertThat(column("{ lots(limit: 0) { lot } }"))
                .isEqualTo(IntStream.range(0, ROWS).boxed().toList());
        assertThat(List.of(spellings(), vectors())).containsOnly((long) NAMES);
        assertThat(status("lots")).returns(0L, TableStatus::spellingsOwed).returns(0L, TableStatus::vectorsOwed);
        assertThat(chestnut.check(TENANT, Progress.NONE).tables().getFirst().faults())
                .isEmpty();
    }

    private long spellings() {
        return ports.spelling().count(table("default", "lots").id());
    }

    private long vectors() {
        Table lots = table("default", "lots");
        return lots.vectors() == null ? 0 : ports.vectors().count(lots.vectors());
    }
}
