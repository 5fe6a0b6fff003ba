package dev.chestnut.embeddings;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;

final class Failing {
    private Failing() {}

    /** The call fails as every model must: with one line that holds these words. */
    static void assertUnavailable(Runnable call, String... words) {
        assertThatExceptionOfType(ChestnutException.class)
                .isThrownBy(call::run)
                .withMessageMatching("The model .+ is unavailable: .+\\.")
                .withMessageContainingAll(words)
                .returns(ErrorCode.MODEL_UNAVAILABLE, ChestnutException::code);
    }
}
