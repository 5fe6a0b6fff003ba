package dev.chestnut.core.engine;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.TableStatus;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.port.Pipeline;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.VectorSpace;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Counts what tables still owe. */
final class OwedWork {
    private final Ports ports;
    private final Pipeline pipeline;

    OwedWork(Ports ports, Pipeline pipeline) {
        this.ports = ports;
        this.pipeline = pipeline;
    }

    long spellings(Table table) {
        return pipeline.backlog(table.id(), Pipeline.Stage.SPELLING);
    }

    /** How many values lack a vector in a space. A backlog counts a value once for each batch, so it is only a bound. */
    long vectors(TenantView view, Table table, @Nullable VectorSpace space) {
        if (space == null) {
            return 0;
        }
        long backlog = pipeline.backlog(table.id(), Pipeline.Stage.VECTORS);
        boolean partial = view.backfill(table).isPresent() || table.nextVectors() != null;
        if (backlog == 0 && !partial) {
            return 0;
        }
        // In this order, a value that is spelled meanwhile is counted twice, where it would else be missed.
        long lacking = unlessOutage(
                () -> spellings(table)
                        + ports.spelling().count(table.id())
                        - ports.vectors().count(space),
                backlog);
        return Math.clamp(lacking, 0, partial ? Long.MAX_VALUE : backlog);
    }

    /** What is owed matters most while a store is down. */
    private long unlessOutage(LongSupplier count, long otherwise) {
        try {
            return count.getAsLong();
        } catch (ChestnutException e) {
            if (!ports.isOutage(e)) {
                throw e;
            }
            return otherwise;
        }
    }

    TableStatus status(TenantView view, Table table) {
        List<String> filling = table.indexes().stream()
                .filter(index -> table.unfilled().contains(index.storage())
                        || table.unspelled().contains(index.storage()))
                .map(Index::name)
                .toList();
        return new TableStatus(
                table.id().collection(),
                table.name(),
                ports.rows().count(table),
                unlessOutage(() -> ports.spelling().count(table.id()), 0),
                table.vectors() == null ? null : table.vectors().model(),
                table.nextVectors() == null ? null : table.nextVectors().model(),
                spellings(table),
                vectors(view, table, table.spaceToFill()),
                view.backfill(table)
                        .map(backfill -> new TableStatus.Backfill(filling, backfill.rowsDone()))
                        .orElse(null));
    }
}
