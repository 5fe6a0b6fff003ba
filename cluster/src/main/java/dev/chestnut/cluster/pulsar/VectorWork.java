package dev.chestnut.cluster.pulsar;

import com.google.common.collect.Lists;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.Garbage;
import dev.chestnut.core.port.VectorIndex;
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
record VectorWork(Workshop shop) implements StageHandler.Work {

    @Override
    public boolean take(Delivery delivery, Stamp stamp) {
        Bodies.Vectors body = delivery.read(Bodies.Vectors.class);
        TableId table = body.table(delivery.address(), stamp);
        space(table, stamp.number(), stamp.catalogVersion())
                .ifPresent(space -> write(space, Lists.transform(body.embeddings(), Bodies.Embedding::entry)));
        return true;
    }

    /**
     * Takes another program's word that its vectors are of the table's model. They replace none, and only those of
     * values that a row holds and that want one are kept, so a late message revives nothing.
     */
    @Override
    public void takeForeign(Delivery delivery) {
        Bodies.Vectors body = delivery.read(Bodies.Vectors.class);
        Scope scope = body.scope(delivery.address());
        Table table = shop.tenants().view(scope.tenant()).table(scope.collection(), body.schemaName());
        Map<IndexValue, VectorIndex.Entry> entries = new LinkedHashMap<>();
        body.embeddings().stream()
                .map(Bodies.Embedding::entry)
                .filter(entry -> entry.value().wantsVector())
                .forEach(entry -> entries.put(entry.value(), entry));
        VectorSpace space = table.vectors();
        if (space != null && space.fingerprint() != null) {
            Set<IndexValue> live = LiveValues.among(shop.ports().rows(), List.of(table), entries.keySet());
            write(
                    space,
                    shop.ports().vectors().missing(space, live).stream()
                            .map(entries::get)
                            .toList());
        }
    }

    private void write(VectorSpace space, List<VectorIndex.Entry> entries) {
        shop.stages().vectorWriter().write(new ValueEmbedder.Embedded(space, entries));
        shop.ports().vectors().flush(space);
        if (space(space.table(), space.number(), 0).isEmpty()) {
            shop.discard(new Garbage.Vectors(space));
        }
    }

    private Optional<VectorSpace> space(TableId id, int number, long catalogVersion) {
        return shop.view(id, catalogVersion).current(id).stream()
                .flatMap(table -> table.spaces().stream())
                .filter(space -> space.number() == number)
                .findFirst();
    }
}
