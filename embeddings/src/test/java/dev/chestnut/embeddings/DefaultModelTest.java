package dev.chestnut.embeddings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.chestnut.core.spi.Embedder;
import dev.chestnut.core.spi.EmbedderContract;
import org.junit.jupiter.api.Test;

class DefaultModelTest extends EmbedderContract {

    @Override
    protected Embedder open() {
        return DefaultModel.open();
    }

    @Test
    void textsThatMeanTheSameLieClose() {
        float[] physician = vectorOf("physician");

        assertThat(physician).hasSize(384);
        assertThat(cosine(physician, vectorOf("medical doctor"))).isGreaterThan(0.7);
        assertThat(cosine(physician, vectorOf("gravel truck"))).isLessThan(0.3);
    }

    @Test
    void aTextIsCutAfter128Tokens() {
        assertThat(vectorOf("tree ".repeat(126) + "oak")).isEqualTo(vectorOf("tree ".repeat(126) + "ash"));
        assertThat(vectorOf("tree ".repeat(125) + "oak")).isNotEqualTo(vectorOf("tree ".repeat(125) + "ash"));
    }

    @Test
    void djlsTelemetryIsSwitchedOffAndNotEvenOnTheClassPath() {
        assertThat(System.getProperty("OPT_OUT_TRACKING")).isEqualTo("true");
        assertThat(System.getProperty("ai.djl.offline")).isEqualTo("true");
        assertThatExceptionOfType(ClassNotFoundException.class)
                .isThrownBy(() ->
                        Class.forName("ai.djl.util.Ec2Utils", false, getClass().getClassLoader()));
    }
}
