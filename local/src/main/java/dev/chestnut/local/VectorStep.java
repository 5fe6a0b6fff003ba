package dev.chestnut.local;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import dev.chestnut.core.stage.Stages;
import dev.chestnut.core.stage.ValueEmbedder;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;

/** Embeds values and stores their vectors. A graph takes them on one thread, so the model goes on to the next meanwhile. */
final class VectorStep implements AutoCloseable {
    private static final int TEXTS_PER_ROUND = 128;

    /** Texts of one length make full batches. */
    private static final Comparator<String> SHORTEST_FIRST =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    private final Stages stages;
    private final ExecutorService writers = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("chestnut-vectors-", 1).daemon().factory());

    VectorStep(Stages stages) {
        this.stages = stages;
    }

    /** Nothing is still being written when this returns or throws. */
    void run(Table table, Collection<IndexValue> values) {
        Map<String, List<IndexValue>> byText = values.stream()
                .collect(Collectors.groupingBy(
                        IndexValue::text, () -> new TreeMap<>(SHORTEST_FIRST), Collectors.toList()));
        CompletableFuture<Void> written = CompletableFuture.completedFuture(null);
        try {
            for (List<List<IndexValue>> round : Iterables.partition(byText.values(), TEXTS_PER_ROUND)) {
                ValueEmbedder.Embedded embedded = stages.embedder()
                        .embed(table, round.stream().flatMap(List::stream).toList())
                        .orElse(null);
                if (embedded != null) {
                    written = written.thenRunAsync(() -> stages.vectorWriter().write(embedded), writers);
                }
            }
        } finally {
            await(written);
        }
    }

    private static void await(CompletableFuture<Void> written) {
        try {
            written.join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(java.util.Objects.requireNonNullElse(e.getCause(), e));
            throw e;
        }
    }

    @Override
    public void close() {
        writers.close();
    }
}
