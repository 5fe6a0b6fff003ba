package dev.chestnut.cluster;

import dev.chestnut.core.port.Ports;
import dev.chestnut.runtime.RandomHistoryTest;
import dev.chestnut.runtime.VectorsTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The seeded model test and the tests of vectors, on Cassandra and Pulsar. {@link ClusterEngineIT} has the rest. */
class ClusterEngineTest {
    @RegisterExtension
    final TestCluster cluster = new TestCluster();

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
    class TheVectors extends VectorsTest {
        @Override
        protected Ports openPorts() {
            return cluster.open();
        }
    }
}
