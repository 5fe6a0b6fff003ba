package dev.chestnut.embeddings;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.spi.Embedder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A model behind OpenAI's embeddings API, which most model servers speak. */
final class UrlEmbedder implements Embedder {
    /** The most that every common server takes by default. */
    private static final int TEXTS_PER_REQUEST = 32;

    private static final int REQUESTS_AT_ONCE = 4;
    private static final int MAX_TEXT_LENGTH = 1000;

    /** A text that is refused even at this length is not refused for its length. */
    private static final int MIN_TEXT_LENGTH = 32;

    private static final String PROBE = "chestnut";

    private final Endpoint endpoint;
    private final ModelServer server;
    private final Consumer<String> notices;
    private final int dimension;
    private final ParallelJobs jobs = new ParallelJobs(REQUESTS_AT_ONCE);
    private volatile boolean closed;

    /** Embeds one word, to fail now if the server can't, and to learn the vectors' size. */
    UrlEmbedder(Endpoint endpoint, Environment environment, Consumer<String> notices) {
        this.endpoint = endpoint;
        this.server = new ModelServer(endpoint, environment);
        this.notices = notices;
        this.dimension = probe().length;
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        return vectorsOf(texts, (text, reason) -> {
                    throw new ChestnutException(ErrorCode.MODEL_UNAVAILABLE, refusalOf(text, reason));
                })
                .stream()
                .map(Optional::orElseThrow)
                .toList();
    }

    @Override
    public List<Optional<float[]>> embedOrSkip(List<String> texts, BiConsumer<String, String> refusals) {
        return vectorsOf(texts, (text, reason) -> {
            String refusal = refusalOf(text, reason);
            notices.accept(refusal + " It is found by spelling alone.");
            refusals.accept(text, refusal);
        });
    }

    private List<Optional<float[]>> vectorsOf(List<String> texts, BiConsumer<String, String> refusals) {
        checkOpen();
        Map<String, float[]> vectors = new ConcurrentHashMap<>();
        Map<String, String> reasons = new ConcurrentHashMap<>();
        jobs.forEach(
                Lists.partition(texts.stream().distinct().toList(), TEXTS_PER_REQUEST),
                batch -> send(batch, MAX_TEXT_LENGTH, vectors, reasons));
        reasons.forEach(refusals);
        return texts.stream()
                .map(text -> Optional.ofNullable(vectors.get(text)).map(float[]::clone))
                .toList();
    }

    /** Halves a batch that is refused until the text at fault stands alone, and then halves that text. */
    private void send(List<String> texts, int length, Map<String, float[]> vectors, Map<String, String> reasons) {
        checkOpen();
        List<String> heads =
                texts.stream().map(text -> Texts.head(text, length)).toList();
        try {
            List<float[]> made = server.request(heads);
            for (int i = 0; i < texts.size(); i++) {
                vectors.put(texts.get(i), checkSize(made.get(i)));
            }
        } catch (ModelServer.Refusal refusal) {
            // A server that refuses everything is at fault itself, and then the vectors must stay pending.
            checkSize(probe());
            int shorter = heads.getFirst().length() / 2;
            if (texts.size() > 1) {
                Lists.partition(texts, Math.ceilDiv(texts.size(), 2))
                        .forEach(half -> send(half, length, vectors, reasons));
            } else if (shorter >= MIN_TEXT_LENGTH) {
                send(texts, shorter, vectors, reasons);
            } else {
                reasons.put(texts.getFirst(), refusal.reason());
            }
        }
    }

    private float[] probe() {
        try {
            return server.request(List.of(PROBE)).getFirst();
        } catch (ModelServer.Refusal refusal) {
            throw failure(refusal.reason());
        }
    }

    @CanIgnoreReturnValue
    private float[] checkSize(float[] vector) {
        if (vector.length != dimension) {
            throw failure("it gave a vector of " + vector.length + " numbers after one of " + dimension);
        }
        return vector;
    }

    private String refusalOf(String text, String reason) {
        return "The model %s gave no vector for \"%s\": %s."
                .formatted(endpoint.name(), Unavailable.quote(Texts.head(text, 2 * MIN_TEXT_LENGTH)), reason);
    }

    private void checkOpen() {
        if (closed) {
            throw failure("it has been closed");
        }
    }

    private ChestnutException failure(String reason) {
        return Unavailable.because(endpoint.name(), reason);
    }

    /** Servers' vectors vary in their last digits, so a swap of the model behind one name shows only in their size. */
    @Override
    public String fingerprint() {
        return Cache.sha256(endpoint.name() + " " + dimension);
    }

    @Override
    public void close() {
        closed = true;
        jobs.close();
    }
}
