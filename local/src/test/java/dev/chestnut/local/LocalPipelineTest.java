package dev.chestnut.local;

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
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.spi.SupportsPausing;
import dev.chestnut.core.spi.SupportsSizeHints;
import dev.chestnut.core.stage.Stages;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class LocalPipelineTest {
    @TempDir
    Path folder;

    private LocalPorts ports;
    private Pipeline pipeline;
    private Table table;

    @BeforeEach
    void createTable() {
        ports = LocalPorts.open(folder, notice -> {});
        Tenants tenants = new Tenants(ports.catalog());
        pipeline = ports.start(Stages.over(ports, tenants, new Models(model -> {
            throw new AssertionError("No model is needed");
        })));
        new SchemaEdits(tenants, ports.rows()).put(Scope.DEFAULT_NAME, SchemaRequest.of("places", """
                {"fields": [{"name": "city", "indexed": true}]}"""));
        table = new TableEdits(tenants, ports.rows()).open(Scope.DEFAULT, "places", null, null);
    }

    @AfterEach
    void close() {
        ports.close();
    }

    @Test
    @Timeout(60)
    void valuesThatASweepsFailedFlushLost_areSpelledAgain() throws InterruptedException {
        submitRow();
        while (pipeline.backlog(table.id(), Pipeline.Stage.SPELLING) > 0) {
            Thread.sleep(5);
        }

        assertThatThrownBy(() -> SupportsPausing.of(pipeline).whileFlushing(table.id(), () -> {
                    ports.spelling().drop(table.id());
                    throw new ChestnutException(ErrorCode.UNAVAILABLE, "The disk is full.");
                }))
                .hasMessageContaining("full");

        pipeline.await(table.id(), Pipeline.Stage.SPELLING, () -> {});
        assertThat(ports.spelling().count(table.id())).isOne();
    }

    @Test
    void largeLoad_putsOffMergingOnlyUntilItIsSpelled() throws IOException {
        int usual = filesBeforeMerging();

        ((SupportsSizeHints) ports.rows()).expect(table, 1_000_000);
        submitRow();
        assertThat(filesBeforeMerging()).isGreaterThan(usual);

        pipeline.await(table.id(), Pipeline.Stage.SPELLING, () -> {});
        assertThat(filesBeforeMerging()).isEqualTo(usual);
    }

    private void submitRow() {
        List<Row> rows = List.of(new Row("a", Map.of("city", "Ely"), ""));
        pipeline.submit(RowBatch.of(table, pipeline.nextVersion(), RowBatch.Action.PUT, rows));
    }

    /** As RocksDB itself last saved it. */
    private int filesBeforeMerging() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("rows"))) {
            Path latest = files.filter(file -> file.getFileName().toString().matches("OPTIONS-\\d+"))
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
            Properties options = new Properties();
            options.load(new StringReader(Files.readString(latest)));
            return Integer.parseInt(options.getProperty("level0_file_num_compaction_trigger"));
        }
    }
}
