package dev.chestnut.cluster;

import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.spi.RowStoreContract;
import org.junit.jupiter.api.AfterEach;

/** The rows' contract on Cassandra, in the layout that a first load of some size gives a table. */
abstract class ClusterRowStoreContract extends RowStoreContract {
    private final RenamedTables store;
    private ClusterPorts ports;

    ClusterRowStoreContract(TestCluster cluster, long firstLoad) {
        store = new RenamedTables(() -> rows(cluster), firstLoad);
    }

    private synchronized RowStore rows(TestCluster cluster) {
        if (ports == null) {
            ports = cluster.open();
        }
        return ports.rows();
    }

    @Override
    protected RowStore store() {
        return store.rows();
    }

    @AfterEach
    @Override
    protected synchronized void restart() {
        if (ports != null) {
            ports.close();
            ports = null;
        }
    }
}
