package dev.chestnut.runtime;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.spi.Embedder;
import dev.chestnut.embeddings.Embedders;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The models of a test: the real default, and cheap ones that show what they were asked to embed. */
public final class TestModels implements Embedder.Source {
    public static final String REAL = Embedders.DEFAULT_MODEL;

    /** Counts the letters of a text, into 16 and into 24 dimensions. */
    public static final String LETTERS = "letters-16";

    public static final String OTHER_LETTERS = "letters-24";

    private static Embedder real;

    /** Every text that a model was given, in order. */
    public final List<String> embedded = Collections.synchronizedList(new ArrayList<>());

    /** Changes what the models answer, to make them fail. */
    public volatile UnaryOperator<List<float[]>> fault = UnaryOperator.identity();

    /** Picks the texts that the models won't take. */
    public volatile Predicate<String> refuses = text -> false;

    public volatile boolean available = true;
    public volatile String revision = "1";

    /** Skips the test if the real model can't be had, except in CI. */
    public static synchronized Embedder real() {
        if (real == null) {
            try {
                real = new Embedders(notice -> {}).open(REAL);
            } catch (ChestnutException e) {
                assumeTrue("true".equals(System.getenv("CI")), e.getMessage());
                throw e;
            }
        }
        return real;
    }

    @Override
    public Embedder open(String model) {
        if (!available || !List.of(REAL, LETTERS, OTHER_LETTERS).contains(model)) {
            throw new ChestnutException(ErrorCode.MODEL_UNAVAILABLE, "The model " + model + " can't be had.");
        }
        String fingerprint = model + "@" + revision;
        return new Embedder() {
            @Override
            public List<float[]> embed(List<String> texts) {
                embedded.addAll(texts);
                return fault.apply(
                        model.equals(REAL)
                                ? real().embed(texts)
                                : texts.stream()
                                        .map(text -> letters(text, model.equals(LETTERS) ? 16 : 24))
                                        .toList());
            }

            @Override
            public List<Optional<float[]>> embedOrSkip(List<String> texts, BiConsumer<String, String> refusals) {
                if (texts.stream().noneMatch(refuses)) {
                    return Embedder.super.embedOrSkip(texts, refusals);
                }
                texts.stream().filter(refuses).forEach(text -> refusals.accept(text, "Refused " + text + "."));
                return texts.stream()
                        .map(text -> Optional.of(text)
                                .filter(refuses.negate())
                                .map(taken -> embed(List.of(taken)).getFirst()))
                        .toList();
            }

            @Override
            public String fingerprint() {
                return fingerprint;
            }

            @Override
            public void close() {}
        };
    }

    public static float[] letters(String text, int dimensions) {
        float[] vector = new float[dimensions];
        vector[0] = 0.1f;
        text.toLowerCase(Locale.ROOT).chars().forEach(letter -> vector[letter % dimensions]++);
        double length = Math.sqrt(IntStream.range(0, dimensions)
                .mapToDouble(i -> vector[i] * vector[i])
                .sum());
        IntStream.range(0, dimensions).forEach(i -> vector[i] = (float) (vector[i] / length));
        return vector;
    }
}
