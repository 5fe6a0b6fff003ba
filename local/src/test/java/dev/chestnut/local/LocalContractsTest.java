package dev.chestnut.local;

import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.spi.CatalogContract;
import dev.chestnut.core.spi.Locks;
import dev.chestnut.core.spi.LocksContract;
import dev.chestnut.core.spi.PipelineContract;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.spi.RowStoreContract;
import dev.chestnut.core.spi.StoreViewContract;
import dev.chestnut.core.stage.Backend;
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
