package dev.chestnut.cluster;

import dev.chestnut.core.port.Ports;
import dev.chestnut.runtime.CatalogServicesTest;
import dev.chestnut.runtime.FieldChangeTest;
import dev.chestnut.runtime.GraphQlMatchesTest;
import dev.chestnut.runtime.GraphQlPagingTest;
import dev.chestnut.runtime.GraphQlTest;
import dev.chestnut.runtime.MatchFileTest;
import dev.chestnut.runtime.MatchRowsTest;
import dev.chestnut.runtime.MatchingCasesTest;
import dev.chestnut.runtime.RandomHistoryTest;
import dev.chestnut.runtime.SearchTest;
import dev.chestnut.runtime.WriteTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The rest of the engine's tests. Too slow for every build: {@code ./scripts/test -pl cluster -am -Dtest=ClusterEngineIT}. */
class ClusterEngineIT {
    @RegisterExtension
    final TestCluster cluster = new TestCluster();

    @Nested
    class TheCatalogServices extends CatalogServicesTest {
        @Override
        protected Ports openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheFieldChange extends FieldChangeTest {
        @Override
        protected Ports openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheGraphQlMatches extends GraphQlMatchesTest {
        @Override
        protected Ports openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheGraphQlPaging extends GraphQlPagingTest {
        @Override
        protected Ports openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheGraphQl extends GraphQlTest {
        @Override
        protected Ports openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheMatchFile extends MatchFileTest {
        @Override
        protected Ports openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheMatchRows extends MatchRowsTest {
        @Override
        protected Ports openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheMatchingCases extends MatchingCasesTest {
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
    }

    @Nested
    class TheSearch extends SearchTest {
        @Override
        protected Ports openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheWrite extends WriteTest {
        @Override
        protected Ports openPorts() {
            return cluster.open();
        }
    }
}
