package dev.chestnut.local.lucene;

import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.spi.VectorIndexContract;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class LuceneVectorIndexTest extends VectorIndexContract {
    @TempDir
    Path folder;

    private LuceneVectorIndex index;

    @BeforeEach
    void open() {
        index = new LuceneVectorIndex(folder, true);
    }

    @AfterEach
    void close() {
        index.close();
    }

    @Override
    protected VectorIndex index() {
        return index;
    }

    @Override
    protected void restart() {
        close();
        open();
    }
}
