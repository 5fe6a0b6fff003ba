package dev.chestnut.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.spi.CatalogContract;
import dev.chestnut.core.spi.Locks;
import dev.chestnut.core.spi.LocksContract;
import dev.chestnut.core.spi.PipelineContract;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.spi.RowStoreContract;
import dev.chestnut.core.spi.StoreViewContract;
import dev.chestnut.core.stage.Backend;
import dev.chestnut.core.table.Row;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the catalog, the rows and the pipeline to their ports' contracts. */
class LocalContractsTest {
    @TempDir
    Path folder;

    private LocalPorts ports;

    private LocalPorts ports() {
        if (ports == null) {
            ports = LocalPorts.open(folder, notice -> {});
        }
        return ports;
    }

    @AfterEach
    void close() {
        if (ports != null) {
            ports.close();
            ports = null;
        }
    }

    @Nested
    class TheCatalog extends CatalogContract {
        @Override
        protected Catalog catalog() {
            return ports().catalog();
        }

        @Override
        protected void restart() {
            close();
        }
    }

    @Nested
    class TheLocks extends LocksContract {
        @Override
        protected Locks locks() {
            return ports().locks();
        }
    }

    @Nested
    class TheRows extends RowStoreContract {
        @Override
        protected RowStore store() {
            return ports().rows();
        }

        @ParameterizedTest
        @ValueSource(strings = {"", "https://example.com/a/long/path/that/all/the/keys/share/"})
        void scanCells_ofALargeTable_cutsItIntoEvenStretches(String prefix) {
            Random random = new Random(1);
            List<Row> rows = IntStream.range(10_000, 30_000)
                    .mapToObj(id -> new Row(prefix + id, Map.of("note", new BigInteger(1000, random).toString(36)), ""))
                    .toList();
            store().put(TABLE, rows, 1);
            restart();

            List<Row> read = new ArrayList<>();
            for (RowReader.Stretch stretch : store().scanCells(TABLE, List.of("note"), 3)) {
                int before = read.size();
                stretch.forEach((id, cells) -> read.add(new Row(id, Map.of("note", cells[0]), "")));
                assertThat(read.size() - before).isBetween(5_000, 8_000);
            }
            assertThat(read).isEqualTo(rows);
        }

        @Override
        protected void restart() {
            close();
        }
    }

    @Nested
    class TheView extends StoreViewContract {
        @Override
        protected Ports ports() {
            return LocalContractsTest.this.ports();
        }
    }

    @Nested
    class ThePipeline extends PipelineContract {
        @Override
        protected Backend open() {
            return LocalPorts.open(folder, notice -> {});
        }
    }
}
