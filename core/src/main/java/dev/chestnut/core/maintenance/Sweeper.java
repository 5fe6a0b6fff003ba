package dev.chestnut.core.maintenance;

import com.google.common.collect.Iterators;
import com.google.common.collect.Sets;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Progress;
import dev.chestnut.core.catalog.Garbage;
import dev.chestnut.core.catalog.LoadOrder;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.catalog.SkippedValues;
import dev.chestnut.core.catalog.StoredChoices;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.read.Leases;
import dev.chestnut.core.review.StoredReview;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.spi.SupportsPausing;
import dev.chestnut.core.stage.LiveValues;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;

/** Frees the space of what nothing refers to: retired generations and indexes, and values that no row holds. */
final class Sweeper {
    private static final int VALUES_AT_ONCE = 2048;

    /** How long to wait for readers of an older state before leaving the work for later. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Ports ports;
    private final Pipeline pipeline;
    private final SupportsPausing pausing;
    private final Tenants tenants;
    private final Leases leases;
    private final SkippedValues skipped;

    Sweeper(Ports ports, Pipeline pipeline, Tenants tenants, Leases leases) {
        this.ports = ports;
        this.pipeline = pipeline;
        this.pausing = SupportsPausing.of(pipeline);
        this.tenants = tenants;
        this.leases = leases;
        this.skipped = new SkippedValues(ports.catalog());
    }

    /** Drops a tenant's garbage, unless a reader takes too long or its store is down. It then stays listed. */
    void collectGarbage(String tenant) {
        TenantView view = tenants.view(tenant);
        List<Garbage> garbage = view.garbage();
        // A stage that is still at work would bring back what is dropped.
        garbage.stream().filter(Garbage.Spellings.class::isInstance).forEach(deleted -> pipeline.drop(deleted.table()));
        if (garbage.isEmpty() || !leases.awaitOlderThan(tenant, view.version(), PATIENCE)) {
            return;
        }
        List<Garbage> dropped = new ArrayList<>();
        for (Garbage item : garbage) {
            try {
                drop(item);
                dropped.add(item);
            } catch (ChestnutException e) {
                if (!ports.coordination().isOutage(e)) {
                    throw e;
                }
            }
        }
        new SchemaEdits(tenants, ports.rows()).collected(tenant, dropped);
    }

    private void drop(Garbage item) {
        switch (item) {
            case Garbage.Generation old -> {
                ports.rows().dropGeneration(old.table(), old.generation());
                new LoadOrder(ports.catalog()).forget(old.table(), old.generation());
            }
            case Garbage.ExactIndex old -> ports.rows().dropIndex(old.table(), old.generation(), old.index());
            case Garbage.Vectors old ->
                pausing.whilePaused(old.table(), () -> {
                    ports.vectors().drop(old.space());
                    skipped.drop(old.space());
                });
            case Garbage.Spellings old -> {
                ports.spelling().drop(old.table());
                new StoredChoices(ports.catalog()).forget(old.table());
                StoredReview.forget(ports.catalog(), old.table());
            }
        }
    }

    /** Looks at every value of a table whose sweep is pending. One that is stopped starts again next time. */
    void sweepTable(TableId id, Job job) {
        TenantView view = tenants.view(id.tenant());
        if (!view.sweepPending(id) || !leases.awaitOlderThan(id.tenant(), view.version(), PATIENCE)) {
            return;
        }
        TableEdits edits = new TableEdits(tenants, ports.rows());
        long ticket = edits.beginSweep(id);
        pipeline.await(id, Pipeline.Stage.SPELLING, job::checkpoint);
        try (Stream<IndexValue> values = ports.spelling().values(id)) {
            removeDead(id, values, job::checkpoint);
        }
        flush(id);
        edits.finishSweep(id, ticket);
    }

    /** Sweeps a table whose vectors may hold values that spelling never had, as when each was copied at its own time. */
    void sweepCopy(TableId id) {
        for (VectorSpace space : spaces(id)) {
            try (Stream<IndexValue> values = ports.vectors().values(space)) {
                removeDead(id, values, () -> {});
            }
        }
        new TableEdits(tenants, ports.rows()).scheduleSweep(id);
        sweepTable(id, new Job(Progress.NONE, () -> {}));
    }

    private void removeDead(TableId id, Stream<IndexValue> values, Runnable checkpoint) {
        // Each removal stops all writing and makes the indexes write, so suspects are gathered first.
        List<IndexValue> suspects = new ArrayList<>();
        Iterators.partition(values.iterator(), VALUES_AT_ONCE).forEachRemaining(some -> {
            suspects.addAll(dead(id, some));
            if (suspects.size() >= VALUES_AT_ONCE) {
                removeIfDead(id, suspects);
                suspects.clear();
            }
            checkpoint.run();
        });
        removeIfDead(id, suspects);
    }

    /** Removes from spelling and vectors those of the values that no row holds. */
    void sweepValues(TableId id, Collection<IndexValue> values) {
        removeIfDead(id, dead(id, values));
        flush(id);
    }

    private void removeIfDead(TableId id, List<IndexValue> suspects) {
        if (suspects.isEmpty()) {
            return;
        }
        // Checked again with all writing stopped: a stage skips a value that it finds stored, or might be adding it.
        pausing.whilePaused(
                id,
                () -> tenants.betweenWrites(id.tenant(), () -> {
                    List<IndexValue> dead = dead(id, suspects);
                    for (VectorSpace space : spaces(id)) {
                        ports.vectors().remove(space, dead);
                        skipped.remove(space, dead);
                    }
                    ports.spelling().remove(id, dead);
                    return dead;
                }));
    }

    private void flush(TableId id) {
        pausing.whileFlushing(id, () -> {
            spaces(id).forEach(ports.vectors()::flush);
            ports.spelling().flush(id);
        });
    }

    private List<IndexValue> dead(TableId id, Collection<IndexValue> values) {
        List<Table> generations = tenants.view(id.tenant()).generations(id);
        return generations.isEmpty()
                ? List.of()
                : List.copyOf(Sets.difference(
                        new LinkedHashSet<>(values), LiveValues.among(ports.rows(), generations, values)));
    }

    private List<VectorSpace> spaces(TableId id) {
        return tenants.view(id.tenant()).current(id).map(Table::spaces).orElse(List.of());
    }
}
