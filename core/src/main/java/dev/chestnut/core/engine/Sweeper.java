package dev.chestnut.core.engine;

import com.google.common.collect.Iterators;
import com.google.common.collect.Sets;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.core.catalog.Garbage;
import dev.chestnut.core.catalog.LoadOrder;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.catalog.StoredChoices;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.port.Pipeline;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.stage.LiveValues;
import dev.chestnut.core.stage.SkippedValues;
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

    private final Ports ports;
    private final Pipeline pipeline;
    private final Tenants tenants;
    private final Leases leases;
    private final SkippedValues skipped;

    Sweeper(Ports ports, Pipeline pipeline, Tenants tenants, Leases leases) {
        this.ports = ports;
        this.pipeline = pipeline;
        this.tenants = tenants;
        this.leases = leases;
        this.skipped = new SkippedValues(ports.catalog());
    }

    /** Drops a tenant's garbage, unless a reader outlasts {@code patience} or its store is down. It then stays listed. */
    void collectGarbage(String tenant, Duration patience) {
        TenantView view = tenants.view(tenant);
        List<Garbage> garbage = view.garbage();
        // A stage that is still at work would bring back what is dropped.
        garbage.stream().filter(Garbage.Spellings.class::isInstance).forEach(deleted -> pipeline.drop(deleted.table()));
        if (garbage.isEmpty() || !leases.awaitOlderThan(tenant, view.version(), patience)) {
            return;
        }
        List<Garbage> dropped = new ArrayList<>();
        for (Garbage item : garbage) {
            try {
                drop(item);
                dropped.add(item);
            } catch (ChestnutException e) {
                if (!ports.isOutage(e)) {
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
                pipeline.whilePaused(old.table(), () -> {
                    ports.vectors().drop(old.space());
                    skipped.drop(old.space());
                });
            case Garbage.Spellings old -> {
                ports.spelling().drop(old.table());
                new StoredChoices(ports.catalog()).forget(old.table());
            }
        }
    }

    /** Looks at every value of a table that owes a sweep. {@code progress} may throw to stop it; it then stays owed. */
    void sweepTable(TableId id, Duration patience, Runnable progress) {
        TenantView view = tenants.view(id.tenant());
        if (!view.sweepOwed(id) || !leases.awaitOlderThan(id.tenant(), view.version(), patience)) {
            return;
        }
        TableEdits edits = new TableEdits(tenants, ports.rows());
        long ticket = edits.beginSweep(id);
        pipeline.await(id, Pipeline.Stage.SPELLING, progress);
        try (Stream<IndexValue> values = ports.spelling().values(id)) {
            removeDead(id, values, progress);
        }
        flush(id);
        edits.finishSweep(id, ticket);
    }

    /** Sweeps a table whose vectors may hold values that spelling never had, as when each was copied at its own time. */
    void sweepCopy(TableId id, Duration patience) {
        for (VectorSpace space : spaces(id)) {
            try (Stream<IndexValue> values = ports.vectors().values(space)) {
                removeDead(id, values, () -> {});
            }
        }
        new TableEdits(tenants, ports.rows()).oweSweep(id);
        sweepTable(id, patience, () -> {});
    }

    private void removeDead(TableId id, Stream<IndexValue> values, Runnable progress) {
        // Each removal stops all writing and makes the indexes write, so suspects are gathered first.
        List<IndexValue> suspects = new ArrayList<>();
        Iterators.partition(values.iterator(), VALUES_AT_ONCE).forEachRemaining(some -> {
            suspects.addAll(dead(id, some));
            if (suspects.size() >= VALUES_AT_ONCE) {
                removeIfDead(id, suspects);
                suspects.clear();
            }
            progress.run();
        });
        removeIfDead(id, suspects);
    }

    /** Removes from spelling and vectors those of the values that no row holds. {@link #flush} makes it last. */
    void removeDead(TableId id, Collection<IndexValue> values) {
        removeIfDead(id, dead(id, values));
    }

    private void removeIfDead(TableId id, List<IndexValue> suspects) {
        if (suspects.isEmpty()) {
            return;
        }
        // Checked again with all writing stopped: a stage skips a value that it finds stored, or might be adding it.
        pipeline.whilePaused(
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

    void flush(TableId id) {
        pipeline.whileFlushing(id, () -> {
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
