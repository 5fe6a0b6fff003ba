package dev.chestnut.cluster;

import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.spi.CatalogContract;
import dev.chestnut.core.spi.Locks;
import dev.chestnut.core.spi.LocksContract;
import dev.chestnut.core.spi.PipelineContract;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.spi.StoreViewContract;
import dev.chestnut.core.stage.Backend;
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
    class TheLocks extends LocksContract {
        @Override
        protected Locks locks() {
            return ports().locks();
        }
    }

    @Nested
    class TheRows extends ClusterRowStoreContract {
        TheRows() {
            super(cluster, 0);
        }
    }

    @Nested
    class TheView extends StoreViewContract {
        @Override
        protected Ports ports() {
            return ClusterContractsTest.this.ports();
        }
    }

    @Nested
    class ThePipeline extends PipelineContract {
        @Override
        protected Backend open() {
            return cluster.open();
        }

        /** One of the tests sets the shared clock a day ahead. */
        @AfterAll
        static void resetClock() {
            TestCluster.cql().execute("TRUNCATE chestnut_test.marks");
        }
    }
}
