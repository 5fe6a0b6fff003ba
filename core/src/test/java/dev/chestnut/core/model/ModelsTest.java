package dev.chestnut.core.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.engine.MemoryEngineTest;
import dev.chestnut.core.table.VectorSpace;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ModelsTest extends MemoryEngineTest {
    @Test
    void model_isOpenedOnce_andRefusedForAnotherModelsVectors() {
        write("York");
        VectorSpace space = places().vectors();
        assertThat(engine.models().of(space)).isSameAs(engine.models().named("letters"));
        assertFails(
                ErrorCode.MODEL_UNAVAILABLE,
                () -> engine.models().of(new VectorSpace(space.table(), 1, "letters", "other")));
    }

    @Test
    void modelThatFailedToOpen_isNotTriedAgainAtOnce() {
        AtomicInteger attempts = new AtomicInteger();
        Models models = new Models(model -> {
            attempts.incrementAndGet();
            throw new ChestnutException(ErrorCode.MODEL_UNAVAILABLE, "It is not there.");
        });
        assertFails(ErrorCode.MODEL_UNAVAILABLE, () -> models.named("absent"));
        assertFails(ErrorCode.MODEL_UNAVAILABLE, () -> models.named("absent"));
        assertThat(attempts).hasValue(1);
    }
}
