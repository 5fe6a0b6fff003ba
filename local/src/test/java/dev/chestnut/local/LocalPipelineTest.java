package dev.chestnut.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.engine.Models;
import dev.chestnut.core.port.Pipeline;
import dev.chestnut.core.port.RowBatch;
import dev.chestnut.core.stage.Stages;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class LocalPipelineTest {
    @Test
    @Timeout(60)
    void valuesThatASweepsFailedFlushLost_areSpelledAgain(@TempDir Path folder) throws InterruptedException {
        try (LocalPorts ports = LocalPorts.open(folder, notice -> {})) {
            Tenants tenants = new Tenants(ports.catalog());
            Pipeline pipeline = ports.start(Stages.over(ports, tenants, new Models(model -> {
                throw new AssertionError("No model is needed");
            })));
            new SchemaEdits(tenants, ports.rows()).put(Scope.DEFAULT_NAME, "places", """
                    {"fields": [{"name": "city", "indexed": true}]}""");
            Table table = new TableEdits(tenants, ports.rows()).open(Scope.DEFAULT, "places", null, null);
            List<Row> rows = List.of(new Row("a", Map.of("city", "Ely"), ""));
            pipeline.submit(RowBatch.of(table, pipeline.nextVersion(), RowBatch.Action.PUT, rows));
            while (pipeline.backlog(table.id(), Pipeline.Stage.SPELLING) > 0) {
                Thread.sleep(5);
            }

            assertThatThrownBy(() -> pipeline.whileFlushing(table.id(), () -> {
                        ports.spelling().drop(table.id());
                        throw new ChestnutException(ErrorCode.UNAVAILABLE, "The disk is full.");
                    }))
                    .hasMessageContaining("full");

            pipeline.await(table.id(), Pipeline.Stage.SPELLING, () -> {});
            assertThat(ports.spelling().count(table.id())).isOne();
        }
    }
}
