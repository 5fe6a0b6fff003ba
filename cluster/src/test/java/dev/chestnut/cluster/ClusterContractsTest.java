package dev.chestnut.cluster;

import dev.chestnut.core.port.Catalog;
import dev.chestnut.core.port.CatalogContract;
import dev.chestnut.core.port.PipelineContract;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.port.RowStoreContract;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The ports' contracts, on Cassandra and Pulsar. */
class ClusterContractsTest {
    @RegisterExtension
    final TestCluster cluster = new TestCluster();

    private ClusterPorts ports;

    private ClusterPorts ports() {
        if (ports == null) {
            ports = cluster.open();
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
        private final RenamedTables store = new RenamedTables(() -> ports().rows(), 0);

        @Override
        protected RowStore store() {
            return store.rows();
        }

        @Override
        protected void restart() {
            close();
        }
    }

    @Nested
    class TheRowsInBuckets extends RowStoreContract {
        private final RenamedTables store = new RenamedTables(() -> ports().rows(), 300_000);

        @Override
        protected RowStore store() {
            return store.rows();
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
            return cluster.open();
        }

        /** One of the tests sets the shared clock a day ahead. */
        @AfterAll
        static void resetClock() {
            TestCluster.cql().execute("TRUNCATE chestnut_test.marks");
        }
    }
}
