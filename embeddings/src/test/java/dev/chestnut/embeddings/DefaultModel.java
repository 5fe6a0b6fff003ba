package dev.chestnut.embeddings;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.core.spi.Embedder;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** The real default model, from the user's cache or the hub. Without it a test is skipped, except in CI. */
final class DefaultModel {
    private DefaultModel() {}

    static Embedder open() {
        try {
            return new Embedders(notice -> {}).open(Embedders.DEFAULT_MODEL);
        } catch (ChestnutException e) {
            if (Boolean.parseBoolean(System.getenv("CI"))) {
                throw e;
            }
            return Assumptions.abort(e.getMessage());
        }
    }

    static Path folder() {
        open().close();
        return new Cache(new Environment(System.getenv()).cacheFolder())
                .models()
                .resolve(Embedders.DEFAULT_MODEL);
    }
}
