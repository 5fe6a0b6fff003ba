package dev.chestnut.core.read;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.TableStatus;
import dev.chestnut.core.catalog.SkippedValues;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.VectorSpace;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Counts tables' pending work. */
public final class PendingWork {
    private final Ports ports;
    private final Pipeline pipeline;
    private final UnembeddedIdentifiers identifiers;

    public PendingWork(Ports ports, Pipeline pipeline) {
        this.ports = ports;
        this.pipeline = pipeline;
        this.identifiers = new UnembeddedIdentifiers(ports);
    }

    long spellings(Table table) {
        return pipeline.backlog(table.id(), Pipeline.Stage.SPELLING);
    }

    /** How many values want a vector in a space and lack it. */
    public long vectors(TenantView view, Table table, @Nullable VectorSpace space) {
        return vectors(view, table, space, Long.MAX_VALUE);
    }

    /** The same for a caller who can't wait. Past {@code enough}, the count may be too high. */
    public long vectors(TenantView view, Table table, @Nullable VectorSpace space, long enough) {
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

    /** Whether a table has a vector or may get one. One of nothing but identifiers is searched with no model. */
    public boolean needsModel(TenantView view, Table table) {
        VectorSpace space = table.vectors();
        if (space == null || space.fingerprint() != null) {
            return space != null;
        }
        // Exact queries come here too, so no search index is asked.
        return !table.fuzzyIndexes().isEmpty()
                && (view.backfill(table).isPresent() || pipeline.backlog(table.id(), Pipeline.Stage.VECTORS) > 0);
    }

    /**
     * The lesser of two bounds. The indexes differ by what is pending, but also by identifiers. The backlog holds what is
     * pending, but also values whose rows have gone.
     *
     * @param partial whether some of what is pending has yet to enter the backlog
     */
    private long lacking(Table table, VectorSpace space, boolean partial, long enough) {
        // In this order, a value that is spelled meanwhile is counted twice, where it would else be missed.
        long unspelled = spellings(table);
        long spelled = ports.spelling().count(table.id());
        long bare = spelled - ports.vectors().count(space);
        if (unspelled + bare <= 0) {
            return 0;
        }
        long queued = pipeline.pendingVectors(table.id(), enough);
        if (partial || (queued > 0 && spelled <= Math.min(enough, UnembeddedIdentifiers.FEW_VALUES))) {
            bare -= identifiers.count(space, spelled);
        }
        return Math.clamp(Math.min(unspelled, queued) + bare, 0, partial ? Long.MAX_VALUE : queued);
    }

    /** What is pending matters most while a store is down. */
    private long unlessOutage(LongSupplier count, long otherwise) {
        try {
            return count.getAsLong();
        } catch (ChestnutException e) {
            if (!ports.coordination().isOutage(e)) {
                throw e;
            }
            return otherwise;
        }
    }

    /** @param failure why this process last failed at the table's work */
    public TableStatus status(TenantView view, Table table, Optional<String> failure) {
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
