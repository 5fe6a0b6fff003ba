package dev.chestnut.core.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.CatchUpReport;
import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Progress;
import dev.chestnut.core.engine.MemoryEngineTest;
import dev.chestnut.core.table.IndexValue;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class MaintenanceTest extends MemoryEngineTest {
    private static final int ROWS = 5000;

    @Test
    void tasks_runInTheirOwnOrder_whateverOrderTheyAreGivenIn() {
        define("'indexes': []");
        write("York", "Ely", "York");
        define("'indexes': ['city']");
        CatchUpReport report = engine.maintenance().run(places().id(), Progress.NONE, Task.VECTORS, Task.BACKFILL);
        assertThat(report).isEqualTo(new CatchUpReport(3, 2));
        assertThat(places().unfilled()).isEmpty();
    }

    @Test
    void sweep_removesOnlyTheValuesThatNoRowHolds() {
        write("York", "Ely");
        write("Bath");
        engine.maintenance().run(places().id(), Progress.NONE, Task.SWEEP);
        List<IndexValue> all = List.of(city("York"), city("Ely"), city("Bath"));
        assertThat(ports.spelling().missing(places().id(), all)).containsExactly(city("York"));
        assertThat(ports.vectors().missing(places().vectors(), all)).containsExactly(city("York"));
    }

    @Test
    void repair_restoresWhatCheckFindsMissing() {
        write("York", "Ely");
        ports.spelling().remove(places().id(), List.of(city("Ely")));
        ports.rows().dropIndex(places().id(), places().generation(), "city");
        assertThat(engine.maintenance().check(TENANT, Progress.NONE).clean()).isFalse();
        engine.maintenance().repair(TENANT, Progress.NONE);
        assertThat(engine.maintenance().check(TENANT, Progress.NONE).clean()).isTrue();
        assertThat(ports.rows().count(places(), city("Ely"))).isOne();
        assertThat(ports.spelling().count(places().id())).isEqualTo(2);
    }

    @Test
    void catchUp_stopsWhenTheEngineCloses_andResumesAfterARestart() {
        stopBackfillBy(engine::close);
        start();
        assertBackfillResumes();
    }

    @Test
    void catchUp_stopsWhenItsThreadIsInterrupted_andResumes() {
        try {
            stopBackfillBy(Thread.currentThread()::interrupt);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertBackfillResumes();
    }

    private void stopBackfillBy(Runnable stop) {
        define("'indexes': []");
        write(Collections.nCopies(ROWS, "York").toArray(String[]::new));
        define("'indexes': ['city']");
        assertFails(
                ErrorCode.UNAVAILABLE,
                () -> engine.maintenance().catchUp(SCOPE, CatchUpRequest.ALL, (step, done, total) -> stop.run()));
    }

    private void assertBackfillResumes() {
        assertThat(engine.maintenance()
                        .catchUp(SCOPE, CatchUpRequest.ALL, Progress.NONE)
                        .rowsBackfilled())
                .isBetween(1L, ROWS - 1L);
        assertThat(ports.rows().count(places(), city("York"))).isEqualTo(ROWS);
    }
}
