package dev.chestnut.cluster.pulsar;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterables;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.spi.Pipeline.Stage;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.stage.ValueEmbedder;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongPredicate;

/** Makes the vectors that a batch's values lack, and sends them to the vector writer. */
final class EmbeddingWork implements StageHandler.Work {
    private static final int VALUES_AT_ONCE = 128;
    private static final long NUMBERS_REMEMBERED = 8 << 20;

    private final WorkerContext context;
    private final LongPredicate wanted;

    /** Vectors that may still be on their way to the index, so that their texts are not embedded again meanwhile. */
    private final Cache<Text, float[]> recent = CacheBuilder.newBuilder()
            .maximumWeight(NUMBERS_REMEMBERED)
            .<Text, float[]>weigher(
                    (text, vector) -> vector.length + text.text().length())
            .expireAfterWrite(Duration.ofMinutes(10))
            .build();

    private record Text(VectorSpace space, String text) {}

    /** Embeds for the tables whose uids are {@code wanted}, and passes on the messages of the rest. */
    EmbeddingWork(WorkerContext context, LongPredicate wanted) {
        this.context = context;
        this.wanted = wanted;
    }

    /** A message for deleted rows is always taken: it costs nothing, and no other worker may ever want it. */
    @Override
    public boolean wants(Delivery delivery, MessageHeader header) {
        if (wanted.test(header.ticket().tableUid())) {
            return true;
        }
        TableId table = delivery.read(Bodies.Envelope.class).table(delivery.address(), header);
        return context.view(table, header.catalogVersion())
                .generation(table, header.number())
                .isEmpty();
    }

    @Override
    public boolean take(Delivery delivery, MessageHeader header) {
        RowBatch batch = delivery.read(Bodies.Rows.class).batch(delivery.address(), header);
        Table table = context.generation(batch).orElse(null);
        if (table == null) {
            return true;
        }
        // A row that has been replaced or removed while it waited is not worth a vector.
        Set<String> superseded = context.rowVersions().superseded(table, batch.ids(), batch.version());
        List<Row> rows = batch.rows().stream()
                .filter(row -> !superseded.contains(row.id()))
                .toList();
        int finished = 0;
        for (List<IndexValue> values : Iterables.partition(table.valuesToEmbed(rows), VALUES_AT_ONCE)) {
            if (delivery.stopping().getAsBoolean()) {
                return false;
            }
            context.stages()
                    .embedder()
                    .embed(
                            table,
                            values,
                            (space, text) -> Optional.ofNullable(recent.getIfPresent(new Text(space, text))))
                    .ifPresent(embedded -> {
                        checkSize(embedded);
                        context.sender()
                                .send(embedded, header, delivery.address().flow());
                        embedded.entries()
                                .forEach(entry -> recent.put(
                                        new Text(embedded.space(), entry.value().text()), entry.vector()));
                    });
            finished += values.size();
            context.shared().tickets().noteProgress(header.ticket(), Stage.VECTORS, finished);
        }
        return true;
    }

    /**
     * Checks the vectors' size, by searching the index with one. The vector writer would park a message with the wrong
     * size, whereas a failure here leaves the work pending until the model is corrected.
     */
    private void checkSize(ValueEmbedder.Embedded embedded) {
        Map<Integer, VectorIndex.Entry> bySize = new TreeMap<>();
        embedded.entries().forEach(entry -> bySize.putIfAbsent(entry.vector().length, entry));
        String model = embedded.space().model();
        if (bySize.size() > 1) {
            throw new ChestnutException(
                    ErrorCode.UNAVAILABLE,
                    "The model %s gave vectors of several sizes: %s.".formatted(model, bySize.keySet()));
        }
        VectorIndex.Entry sample = embedded.entries().getFirst();
        try {
            context.ports()
                    .vectors()
                    .nearest(embedded.space(), Set.of(sample.value().index()), sample.vector(), 1);
        } catch (ChestnutException e) {
            throw e.code() == ErrorCode.UNAVAILABLE
                    ? e
                    : new ChestnutException(
                            ErrorCode.UNAVAILABLE,
                            "The model %s gave a vector that can't be stored. %s".formatted(model, e.getMessage()),
                            e);
        }
    }
}
