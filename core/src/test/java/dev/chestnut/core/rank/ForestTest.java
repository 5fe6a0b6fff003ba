package dev.chestnut.core.rank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ForestTest {
    private static final Forest TWO_STUMPS =
            new Forest(1, new byte[] {0, 1}, new float[] {0.5f, 2}, new float[] {1, 2, 10, 20});

    @Test
    void weigh_goesRightFromTheThresholdOn() {
        assertThat(TWO_STUMPS.weigh(List.of(new float[] {0, 0}, new float[] {0.5f, -1}, new float[] {0.4f, 3})))
                .containsExactly(11, 12, 21);
    }

    @Test
    void weights_areReadAsWritten_unlessTheSignalsHaveChanged() throws IOException {
        Forest bare = new Forest(0, new byte[0], new float[0], new float[] {3});
        Weights weights = new Weights(
                "model",
                new Weights.Forests(TWO_STUMPS, bare, TWO_STUMPS),
                new Weights.Forests(bare, TWO_STUMPS, bare));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        weights.write(out);
        byte[] bytes = out.toByteArray();

        assertThat(Weights.read(bytes)).usingRecursiveComparison().isEqualTo(weights);
        bytes[Integer.BYTES]++;
        assertThatThrownBy(() -> Weights.read(bytes)).hasMessageContaining("scripts/bench train");
    }
}
