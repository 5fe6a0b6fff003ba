package dev.chestnut.cluster.qdrant;

import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.spi.VectorIndexContract;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

class QdrantVectorIndexTest extends VectorIndexContract {
    @RegisterExtension
    final TestQdrant qdrant = new TestQdrant();

    private VectorIndex index;

    @BeforeEach
    @Override
    protected void restart() {
        index = qdrant.open().vectors();
    }

    @Override
    protected VectorIndex index() {
        return index;
    }
}
