package dev.chestnut.core.spi;

import dev.chestnut.core.stage.Backend;
import org.junit.jupiter.api.Nested;

/** Holds the in-memory ports to the same contracts as the real ones. */
class MemoryContractsTest {
    private final MemoryBackend backend = new MemoryBackend();

    @Nested
    class TheCatalog extends CatalogContract {
        @Override
        protected Catalog catalog() {
            return backend.catalog();
        }

        @Override
        protected void restart() {}
    }

    @Nested
    class TheRows extends RowStoreContract {
        @Override
        protected RowStore store() {
            return backend.rows();
        }

        @Override
        protected void restart() {}
    }

    @Nested
    class TheSpelling extends SpellingIndexContract {
        @Override
        protected SpellingIndex index() {
            return backend.spelling();
        }

        @Override
        protected void restart() {}

        @Override
        protected int crowd() {
            return 1000;
        }
    }

    @Nested
    class TheVectors extends VectorIndexContract {
        @Override
        protected VectorIndex index() {
            return backend.vectors();
        }

        @Override
        protected void restart() {}
    }

    @Nested
    class ThePipeline extends PipelineContract {
        @Override
        protected Backend open() {
            return backend;
        }
    }

    @Nested
    class TheView extends StoreViewContract {
        @Override
        protected Ports ports() {
            return backend;
        }
    }

    @Nested
    class TheSharedView extends StoreViewContract {
        @Override
        protected Ports ports() {
            return MemoryBackend.shared();
        }
    }
}
