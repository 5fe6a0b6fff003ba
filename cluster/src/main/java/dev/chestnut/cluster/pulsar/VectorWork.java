package dev.chestnut.cluster.pulsar;

import com.google.common.collect.Lists;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.Garbage;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.stage.LiveValues;
import dev.chestnut.core.stage.ValueEmbedder;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Stores vectors, unless their table or their model has gone. */
record VectorWork(WorkerContext context) implements StageHandler.Work {

    @Override
    public boolean take(Delivery delivery, MessageHeader header) {
        Bodies.Vectors body = delivery.read(Bodies.Vectors.class);
        TableId table = body.table(delivery.address(), header);
        space(table, header.number(), header.catalogVersion())
                .ifPresent(space -> write(space, Lists.transform(body.embeddings(), Bodies.Embedding::entry)));
        return true;
    }

    /**
     * Assumes that another program's vectors were made by the table's model. Only missing vectors of values that a row
     * still holds are stored, so a late message brings back no deleted value.
     */
    @Override
    public void takeForeign(Delivery delivery) {
        Bodies.Vectors body = delivery.read(Bodies.Vectors.class);
        Scope scope = body.scope(delivery.address());
        Table table = context.tenants().view(scope.tenant()).table(scope.collection(), body.schemaName());
        Map<IndexValue, VectorIndex.Entry> entries = new LinkedHashMap<>();
        body.embeddings().stream()
                .map(Bodies.Embedding::entry)
                .filter(entry -> entry.value().wantsVector())
                .forEach(entry -> entries.put(entry.value(), entry));
        VectorSpace space = table.vectors();
        if (space != null && space.fingerprint() != null) {
            Set<IndexValue> live = LiveValues.among(context.ports().rows(), List.of(table), entries.keySet());
            write(
                    space,
                    context.ports().vectors().missing(space, live).stream()
                            .map(entries::get)
                            .toList());
        }
    }

    private void write(VectorSpace space, List<VectorIndex.Entry> entries) {
        context.stages().vectorWriter().write(new ValueEmbedder.Embedded(space, entries));
        context.ports().vectors().flush(space);
        if (space(space.table(), space.number(), 0).isEmpty()) {
            context.discard(new Garbage.Vectors(space));
        }
    }

    private Optional<VectorSpace> space(TableId id, int number, long catalogVersion) {
        return context.view(id, catalogVersion).current(id).stream()
                .flatMap(table -> table.spaces().stream())
                .filter(space -> space.number() == number)
                .findFirst();
    }
}
