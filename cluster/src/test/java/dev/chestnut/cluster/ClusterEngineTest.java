package dev.chestnut.cluster;

import dev.chestnut.core.port.Ports;
import dev.chestnut.runtime.BackfillTest;
import dev.chestnut.runtime.CollectionsTest;
import dev.chestnut.runtime.FilteredSearchTest;
import dev.chestnut.runtime.RandomHistoryTest;
import dev.chestnut.runtime.RowChangeTest;
import dev.chestnut.runtime.VectorsTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Those of the engine's tests that lean most on the stores, on Cassandra and Pulsar. {@link ClusterEngineIT} has the rest. */
class ClusterEngineTest {
    @RegisterExtension
    final TestCluster cluster = new TestCluster();

    @Nested
    class TheBackfill extends BackfillTest {
        @Override
        protected Ports openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheCollections extends CollectionsTest {
        @Override
        protected Ports openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheFilteredSearch extends FilteredSearchTest {
        @Override
        protected Ports openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheRandomHistory extends RandomHistoryTest {
        @Override
        protected Ports openPorts() {
            return cluster.open();
        }

        @Override
        protected int steps() {
            return 40;
        }
    }

    @Nested
    class TheRowChange extends RowChangeTest {
        @Override
        protected Ports openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheVectors extends VectorsTest {
        @Override
        protected Ports openPorts() {
            return cluster.open();
        }
    }
}
