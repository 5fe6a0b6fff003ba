package dev.chestnut.core.engine;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.TableStatus;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.port.Pipeline;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.stage.SkippedValues;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.VectorSpace;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Counts what tables still owe. */
final class OwedWork {
    private final Ports ports;
    private final Pipeline pipeline;
    private final BareIdentifiers bareIdentifiers;

    OwedWork(Ports ports, Pipeline pipeline) {
        this.ports = ports;
        this.pipeline = pipeline;
        this.bareIdentifiers = new BareIdentifiers(ports);
    }

    long spellings(Table table) {
        return pipeline.backlog(table.id(), Pipeline.Stage.SPELLING);
    }

    /** How many values want a vector in a space and lack it. */
    long vectors(TenantView view, Table table, @Nullable VectorSpace space) {
        return vectors(view, table, space, Long.MAX_VALUE);
    }

    /** The same for a caller who can't wait. Past {@code enough}, the count may be too high. */
    long vectors(TenantView view, Table table, @Nullable VectorSpace space, long enough) {
        if (space == null) {
            return 0;
        }
        long backlog = pipeline.backlog(table.id(), Pipeline.Stage.VECTORS);
        boolean partial = view.backfill(table).isPresent() || table.nextVectors() != null;
        if (backlog == 0 && !partial) {
            return 0;
        }
        return unlessOutage(() -> lacking(table, space, partial, enough), backlog);
    }

    /** Whether a table has a vector or may be owed one. One of nothing but identifiers is searched with no model. */
    boolean needsModel(TenantView view, Table table) {
        VectorSpace space = table.vectors();
        if (space == null || space.fingerprint() != null) {
            return space != null;
        }
        // Exact queries come here too, so no search index is asked.
        return !table.fuzzyIndexes().isEmpty()
                && (view.backfill(table).isPresent() || pipeline.backlog(table.id(), Pipeline.Stage.VECTORS) > 0);
    }

    /**
     * The lesser of two bounds. The indexes differ by what is owed, but also by identifiers. The backlog holds what is
     * owed, but also values whose rows have gone.
     *
     * @param partial whether some of what is owed has yet to enter the backlog
     */
    private long lacking(Table table, VectorSpace space, boolean partial, long enough) {
        // In this order, a value that is spelled meanwhile is counted twice, where it would else be missed.
        long unspelled = spellings(table);
        long spelled = ports.spelling().count(table.id());
        long bare = spelled - ports.vectors().count(space);
        if (unspelled + bare <= 0) {
            return 0;
        }
        long queued = pipeline.vectorsOwed(table.id(), enough);
        if (partial || (queued > 0 && spelled <= Math.min(enough, BareIdentifiers.FEW_VALUES))) {
            bare -= bareIdentifiers.count(space, spelled);
        }
        return Math.clamp(Math.min(unspelled, queued) + bare, 0, partial ? Long.MAX_VALUE : queued);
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

    /** @param failure why this process last failed at the table's work */
    TableStatus status(TenantView view, Table table, Optional<String> failure) {
        long spellings = spellings(table);
        long vectors = vectors(view, table, table.spaceToFill());
        Set<String> problems = new LinkedHashSet<>(pipeline.failures(table.id()));
        if (spellings + vectors > 0 || view.backfill(table).isPresent()) {
            failure.ifPresent(problems::add);
        }
        table.spaces().forEach(space -> problems.addAll(new SkippedValues(ports.catalog()).describe(space)));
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
                spellings,
                vectors,
                view.backfill(table)
                        .map(backfill -> new TableStatus.Backfill(filling, backfill.rowsDone()))
                        .orElse(null),
                List.copyOf(problems));
    }
}
