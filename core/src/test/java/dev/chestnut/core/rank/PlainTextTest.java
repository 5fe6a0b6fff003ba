package dev.chestnut.core.rank;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlainTextTest {
    @Test
    void aTextWithRepeatedNumbers_hasNoConflictWithItself() {
        String text = "+1$(555) 010-0100kx\uFFFD\uFFFD\uFFFD 555.010.0100";

        assertThat(PlainText.conflict(text, text, true)).isEmpty();
        assertThat(PlainText.conflict(text, text.replace("555.", "556."), true)).isPresent();
    }
}
