package dev.chestnut.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.port.Pipeline.Stage;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.local.rocks.Database;
import dev.chestnut.local.rocks.RocksCatalog;
import dev.chestnut.local.rocks.RocksRowStore;
import dev.chestnut.local.rocks.ValueLog;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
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
            RocksRowStore rows = new RocksRowStore(database, log);
            Tenants tenants = new Tenants(new RocksCatalog(database));
            new SchemaEdits(tenants, rows).put(Scope.DEFAULT_NAME, "places", """
                    {"fields": [{"name": "city", "indexed": true}]}""");
            Table table = new TableEdits(tenants, rows).open(Scope.DEFAULT, "places", null, null);
            rows.put(table, List.of(new Row("a", Map.of("city", "Ely"), "")), 1);
            LogReader reader = new LogReader(log, Stage.SPELLING, (id, values) -> {}, id -> {});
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

    private static void awaitQueued(Thread thread) {
        while (thread.getState() != Thread.State.WAITING) {
            Thread.onSpinWait();
        }
    }
}
