package dev.chestnut.cluster;

import dev.chestnut.api.Chestnut;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.stage.Backend;
import dev.chestnut.runtime.ChangingRowsTest;
import dev.chestnut.runtime.RandomHistoryTest;
import dev.chestnut.runtime.ReplacementLockTest;
import dev.chestnut.runtime.SqliteComparisonTest;
import dev.chestnut.runtime.TestModels;
import dev.chestnut.runtime.VectorsTest;
import dev.chestnut.runtime.internal.Assembly;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The seeded model test and the tests of changing rows, replacements and vectors, on Cassandra and Pulsar. {@link ClusterEngineIT} has the rest. */
class ClusterEngineTest {
    @RegisterExtension
    final TestCluster cluster = new TestCluster();

    @Nested
    class TheRandomHistory extends RandomHistoryTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }

        @Override
        protected int steps() {
            return 50;
        }
    }

    @Nested
    class TheSqliteComparison extends SqliteComparisonTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }

        @Override
        protected int rounds() {
            return 40;
        }
    }

    @Nested
    class TheReplacementLock extends ReplacementLockTest {
        private Chestnut second;

        @Override
        protected Backend openPorts() {
            return cluster.open();
        }

        @Override
        protected Chestnut another() {
            second = new Assembly(
                            models, new ModelChoice(model(), TestModels.LETTERS), Ranker.bundled(), false, notice -> {})
                    .over(cluster.open());
            return second;
        }

        @AfterEach
        void closeSecond() {
            second.close();
        }
    }

    @Nested
    class TheChangingRows extends ChangingRowsTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheVectors extends VectorsTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }
}
