package dev.chestnut.core.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import dev.chestnut.api.ChestnutException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What every {@link Embedder} must do. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class EmbedderContract {
    private static final List<String> STREETS = IntStream.range(0, 100)
            .mapToObj(i -> i + " " + "old ".repeat(i % 4) + "mill road")
            .toList();

    protected Embedder embedder;

    /** Opens the same model each time. */
    protected abstract Embedder open();

    @BeforeAll
    void openModel() {
        embedder = open();
    }

    @AfterAll
    void closeModel() {
        if (embedder != null) {
            embedder.close();
        }
    }

    protected static double cosine(float[] a, float[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }

    protected float[] vectorOf(String text) {
        return embedder.embed(List.of(text)).getFirst();
    }

    @Test
    void noTextsGiveNoVectors() {
        assertThat(embedder.embed(List.of())).isEmpty();
    }

    @Test
    void anyTextGetsAVectorOfLengthOne() {
        List<String> texts = List.of(
                "Elm St", "", " \n", "\0", "栗の木通り", "🌰", "half \uD83C a pair", "\"\\", "word ".repeat(400_000));
        int dimension = vectorOf("Elm St").length;

        assertThat(embedder.embed(texts)).hasSameSizeAs(texts).allSatisfy(vector -> {
            assertThat(vector).hasSize(dimension);
            assertThat(cosine(vector, vector)).isCloseTo(1, within(1e-5));
        });
    }

    @Test
    void vectorsComeInOrderAndDontDependOnTheOtherTexts() {
        List<float[]> together = embedder.embed(STREETS);

        for (int i = 0; i < STREETS.size(); i += 7) {
            assertThat(together.get(i)).containsExactly(vectorOf(STREETS.get(i)), within(1e-5f));
        }
        assertThat(together.get(0)).isNotEqualTo(together.get(4));
    }

    @Test
    void aRepeatedTextGetsEqualVectorsThatAreNotShared() {
        List<float[]> vectors = embedder.embed(List.of("oak", "ash", "oak"));

        assertThat(vectors.get(2)).isEqualTo(vectors.get(0)).isNotSameAs(vectors.get(0));
        assertThat(vectors.get(1)).containsExactly(vectorOf("ash"), within(1e-5f));
    }

    @Test
    void manyThreadsGetTheirOwnVectors() {
        List<float[]> expected = embedder.embed(STREETS);

        try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
            List<CompletableFuture<List<float[]>>> calls = IntStream.range(0, 8)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> embedder.embed(STREETS.subList(i, 40)), threads))
                    .toList();
            for (int i = 0; i < calls.size(); i++) {
                assertThat(calls.get(i).join().getFirst()).containsExactly(expected.get(i), within(1e-5f));
            }
        }
    }

    @Test
    void theSameModelHasTheSameFingerprintAndRefusesWorkOnceClosed() {
        Embedder again = open();
        assertThat(again.fingerprint()).isNotBlank().isEqualTo(embedder.fingerprint());

        again.close();
        again.close();

        assertThatExceptionOfType(ChestnutException.class).isThrownBy(() -> again.embed(List.of("oak")));
    }
}
