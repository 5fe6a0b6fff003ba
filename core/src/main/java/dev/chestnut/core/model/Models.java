package dev.chestnut.core.model;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.spi.Embedder;
import dev.chestnut.core.table.VectorSpace;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The models in use, each opened once. Safe for many threads. */
public final class Models implements AutoCloseable {
    /** A model that can't be had is not asked for again on every search. */
    private static final Duration RETRY_AFTER = Duration.ofMinutes(1);

    private final Embedder.Source source;
    private final Map<String, Embedder> open = new ConcurrentHashMap<>();
    private final Map<String, Failure> failures = new ConcurrentHashMap<>();

    private record Failure(ChestnutException cause, long atNanos) {}

    public Models(Embedder.Source source) {
        this.source = source;
    }

    /** The model by that name, or {@code MODEL_UNAVAILABLE}. */
    public Embedder named(String model) {
        return open.computeIfAbsent(model, this::load);
    }

    /** The very model that made a space's vectors, or {@code MODEL_UNAVAILABLE}. */
    public Embedder of(VectorSpace space) {
        Embedder embedder = named(space.model());
        refuseIfKnownToDiffer(space);
        return embedder;
    }

    /** Fails if the model is open here, and so may have made a caller's vectors, but did not make the space's. */
    public void refuseIfKnownToDiffer(VectorSpace space) {
        Embedder embedder = open.get(space.model());
        if (embedder != null
                && space.fingerprint() != null
                && !space.fingerprint().equals(embedder.fingerprint())) {
            throw new ChestnutException(
                    ErrorCode.MODEL_UNAVAILABLE,
                    "The model %s has changed since \"%s\" was embedded. Run \"chestnut embed\" to embed it again."
                            .formatted(space.model(), space.table().schema()));
        }
    }

    /** Whether a model has yet to be asked for, so that the next call for it will take a while. */
    public boolean isUntried(String model) {
        return !open.containsKey(model) && !failures.containsKey(model);
    }

    private Embedder load(String model) {
        Failure failure = failures.get(model);
        if (failure != null && System.nanoTime() - failure.atNanos() < RETRY_AFTER.toNanos()) {
            throw new ChestnutException(
                    failure.cause().code(), String.valueOf(failure.cause().getMessage()), failure.cause());
        }
        try {
            return source.open(model);
        } catch (ChestnutException e) {
            failures.put(model, new Failure(e, System.nanoTime()));
            throw e;
        }
    }

    @Override
    public void close() {
        open.values().forEach(Embedder::close);
    }
}
