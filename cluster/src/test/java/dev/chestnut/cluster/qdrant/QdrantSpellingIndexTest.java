package dev.chestnut.cluster.qdrant;

import dev.chestnut.core.spi.SpellingIndex;
import dev.chestnut.core.spi.SpellingIndexContract;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

class QdrantSpellingIndexTest extends SpellingIndexContract {
    @RegisterExtension
    final TestQdrant qdrant = new TestQdrant();

    private SpellingIndex index;

    @BeforeEach
    @Override
    protected void restart() {
        index = qdrant.open().spelling();
    }

    @Override
    protected SpellingIndex index() {
        return index;
    }

    @Override
    protected int crowd() {
        return TestQdrant.isReal() ? super.crowd() : 1000;
    }
}
