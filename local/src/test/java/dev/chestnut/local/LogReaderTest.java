package dev.chestnut.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.spi.Pipeline.Stage;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import dev.chestnut.local.rocks.Database;
import dev.chestnut.local.rocks.RocksCatalog;
import dev.chestnut.local.rocks.RocksRowStore;
import dev.chestnut.local.rocks.ValueLog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class LogReaderTest {
    @TempDir
    Path folder;

    @Test
    @Timeout(60)
    void workThatAnotherThreadUndoesAtTheLastMoment_isDoneAgain() {
        try (Database database = Database.openToWrite(folder)) {
            ValueLog log = new ValueLog(database);
            Table table = storeCities(database, log, 1);
            LogReader reader = new LogReader(log, Stage.SPELLING, (id, values) -> values, (id, values) -> {}, id -> {});
            Thread finisher = Thread.currentThread();
            Thread failing = Thread.ofPlatform()
                    .uncaughtExceptionHandler((thread, expected) -> {})
                    .unstarted(() -> reader.whilePaused(table.id(), () -> {
                        throw new IllegalStateException("The disk is full.");
                    }));

            // Turns are fair, so the failure comes just after the finisher has found that no chunk is left.
            reader.finish(table.id(), () -> {
                CompletableFuture<Boolean> held = new CompletableFuture<>();
                Thread.ofPlatform()
                        .start(() -> reader.whilePaused(table.id(), () -> {
                            held.complete(true);
                            awaitQueued(finisher);
                            failing.start();
                            awaitQueued(failing);
                        }));
                while (!held.isDone()) {
                    Thread.onSpinWait();
                }
            });

            assertThat(log.place(table.id(), Stage.SPELLING)).isEqualTo(log.end(table.id()));
        }
    }

    @Test
    void theFewValuesThatManyChunksWant_shareAStep_andStayPendingIfItFails() {
        try (Database database = Database.openToWrite(folder)) {
            ValueLog log = new ValueLog(database);
            TableId table = storeCities(database, log, 5000).id();
            List<List<IndexValue>> steps = new ArrayList<>();
            LogReader reader = new LogReader(
                    log,
                    Stage.VECTORS,
                    (id, values) -> values.stream()
                            .filter(value -> value.text().endsWith("00"))
                            .toList(),
                    (id, values) -> {
                        steps.add(values);
                        if (steps.size() == 1) {
                            throw new IllegalStateException("The model is away.");
                        }
                    },
                    id -> {});

            assertThatThrownBy(() -> reader.finish(table, () -> {})).hasMessageContaining("away");
            assertThat(reader.backlog(table)).isEqualTo(5000);

            reader.finish(table, () -> {});
            assertThat(steps).map(List::size).containsExactly(50, 50);
            assertThat(log.place(table, Stage.VECTORS)).isEqualTo(log.end(table));
        }
    }

    @Test
    void uncommittedWork_isPendingAgain_whenMemoryRunsOutInAPause() {
        try (Database database = Database.openToWrite(folder)) {
            ValueLog log = new ValueLog(database);
            TableId table = storeCities(database, log, 3).id();
            LogReader reader = new LogReader(log, Stage.SPELLING, (id, values) -> values, (id, values) -> {}, id -> {});
            reader.advance(table, () -> false);
            assertThat(reader.backlog(table)).isZero();

            assertThatThrownBy(() -> reader.whilePaused(table, () -> {
                        throw new OutOfMemoryError("Java heap space");
                    }))
                    .isInstanceOf(OutOfMemoryError.class);

            assertThat(reader.backlog(table)).isEqualTo(3);
        }
    }

    private static Table storeCities(Database database, ValueLog log, int count) {
        RocksRowStore rows = new RocksRowStore(database, log);
        Tenants tenants = new Tenants(new RocksCatalog(database));
        new SchemaEdits(tenants, rows).put(Scope.DEFAULT_NAME, SchemaRequest.of("places", """
                {"fields": [{"name": "city", "indexed": true}]}"""));
        Table table = new TableEdits(tenants, rows).open(Scope.DEFAULT, "places", null, null);
        rows.put(
                table,
                IntStream.rangeClosed(1, count)
                        .mapToObj(i -> new Row("row " + i, Map.of("city", "Ely " + i), ""))
                        .toList(),
                1);
        return table;
    }

    private static void awaitQueued(Thread thread) {
        while (thread.getState() != Thread.State.WAITING) {
            Thread.onSpinWait();
        }
    }
}
