package dev.chestnut.local.lucene;

import dev.chestnut.core.spi.SpellingIndex;
import dev.chestnut.core.spi.SpellingIndexContract;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class LuceneSpellingIndexTest extends SpellingIndexContract {
    @TempDir
    Path folder;

    private LuceneSpellingIndex index;

    @BeforeEach
    void open() {
        index = new LuceneSpellingIndex(folder, true);
    }

    @AfterEach
    void close() {
        index.close();
    }

    @Override
    protected SpellingIndex index() {
        return index;
    }

    @Override
    protected void restart() {
        close();
        open();
    }
}
