package dev.chestnut.local;

import dev.chestnut.core.port.Catalog;
import dev.chestnut.core.port.CatalogContract;
import dev.chestnut.core.port.PipelineContract;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.port.RowStoreContract;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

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
    class TheRows extends RowStoreContract {
        @Override
        protected RowStore store() {
            return ports().rows();
        }

        @Override
        protected void restart() {
            close();
        }
    }

    @Nested
    class ThePipeline extends PipelineContract {
        @Override
        protected Ports open() {
            return LocalPorts.open(folder, notice -> {});
        }
    }
}
