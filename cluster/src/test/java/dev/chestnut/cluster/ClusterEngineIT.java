package dev.chestnut.cluster;

import dev.chestnut.core.stage.Backend;
import dev.chestnut.runtime.BackfillTest;
import dev.chestnut.runtime.CatalogServicesTest;
import dev.chestnut.runtime.CollectionsTest;
import dev.chestnut.runtime.DecisionsTest;
import dev.chestnut.runtime.DeletionLimitTest;
import dev.chestnut.runtime.DuplicatesTest;
import dev.chestnut.runtime.FieldChangeTest;
import dev.chestnut.runtime.FilteredSearchTest;
import dev.chestnut.runtime.GraphQlMatchesTest;
import dev.chestnut.runtime.GraphQlPagingTest;
import dev.chestnut.runtime.GraphQlTest;
import dev.chestnut.runtime.LinkLearningTest;
import dev.chestnut.runtime.LinkOutputTest;
import dev.chestnut.runtime.MatchFileTest;
import dev.chestnut.runtime.MatchRowsTest;
import dev.chestnut.runtime.MatchingCasesTest;
import dev.chestnut.runtime.RandomHistoryTest;
import dev.chestnut.runtime.RelationsTest;
import dev.chestnut.runtime.RepeatedWriteTest;
import dev.chestnut.runtime.ReviewsTest;
import dev.chestnut.runtime.RowChangeTest;
import dev.chestnut.runtime.SchemaPutTest;
import dev.chestnut.runtime.SearchTest;
import dev.chestnut.runtime.StalledModelTest;
import dev.chestnut.runtime.SuggestTest;
import dev.chestnut.runtime.WriteTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * The rest of the engine's tests, and the rows' contract in a big table's layout. Too slow for every build:
 * {@code ./scripts/test -pl cluster -am -Dtest='ClusterEngineIT*'}.
 */
class ClusterEngineIT {
    @RegisterExtension
    final TestCluster cluster = new TestCluster();

    @Nested
    class TheSuggestions extends SuggestTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheRelations extends RelationsTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheBackfill extends BackfillTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheCollections extends CollectionsTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheFilteredSearch extends FilteredSearchTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheRowChange extends RowChangeTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheStalledModel extends StalledModelTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheRowsInBuckets extends ClusterRowStoreContract {
        TheRowsInBuckets() {
            super(cluster, 300_000);
        }
    }

    @Nested
    class TheCatalogServices extends CatalogServicesTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheFieldChange extends FieldChangeTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheSchemaPut extends SchemaPutTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheGraphQlMatches extends GraphQlMatchesTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheGraphQlPaging extends GraphQlPagingTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheGraphQl extends GraphQlTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheLinkOutput extends LinkOutputTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheDecisions extends DecisionsTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheDuplicates extends DuplicatesTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheReviews extends ReviewsTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheLinkLearning extends LinkLearningTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheMatchFile extends MatchFileTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheMatchRows extends MatchRowsTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheMatchingCases extends MatchingCasesTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheRandomHistory extends RandomHistoryTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheRepeatedWrite extends RepeatedWriteTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheDeletionLimit extends DeletionLimitTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheSearch extends SearchTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }

    @Nested
    class TheWrite extends WriteTest {
        @Override
        protected Backend openPorts() {
            return cluster.open();
        }
    }
}
