package dev.chestnut.core.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.CatchUpReport;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Progress;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.port.Pipeline;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.time.Duration;
import java.util.Collection;
import java.util.function.Consumer;

/** Finishes what writes and schema changes leave owed. Every step can be stopped, repeated, or run by two at once. */
public final class Upkeep {
    /** How long a change waits for readers of the old state before it leaves its garbage for later. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Ports ports;
    private final Tenants tenants;
    private final Pipeline pipeline;
    private final ModelChoice choice;
    private final OwedWork owedWork;
    private final Backfiller backfiller;
    private final VectorFiller vectorFiller;
    private final Sweeper sweeper;

    Upkeep(Ports ports, Pipeline pipeline, Tenants tenants, Leases leases, Models models, ModelChoice choice) {
        this.ports = ports;
        this.tenants = tenants;
        this.pipeline = pipeline;
        this.choice = choice;
        this.owedWork = new OwedWork(ports, pipeline);
        this.backfiller = new Backfiller(tenants, new TableEdits(tenants, ports.rows()), ports.rows(), pipeline);
        this.vectorFiller = new VectorFiller(tenants, models, pipeline, ports.vectors(), owedWork, backfiller);
        this.sweeper = new Sweeper(ports, pipeline, tenants, leases);
    }

    /** Moves a table to the requested model, if one was. */
    public void adoptModel(Table table) {
        if (choice.requested() != null && !choice.off()) {
            vectorFiller.adopt(table, choice.requested());
        }
    }

    /** Returns how many rows were passed. */
    @CanIgnoreReturnValue
    public long finishBackfill(TableId id, Progress progress) {
        return backfiller.run(id, progress);
    }

    public void finishSpelling(TableId id, Progress progress) {
        long total = pipeline.backlog(id, Pipeline.Stage.SPELLING);
        pipeline.await(
                id,
                Pipeline.Stage.SPELLING,
                () -> progress.update(
                        Progress.Step.SPELLING,
                        Math.max(0, total - pipeline.backlog(id, Pipeline.Stage.SPELLING)),
                        total));
    }

    /**
     * Runs steps that follow a write of rows, and returns whether they were done. An outage stops them with a warning,
     * since the rows are safe and the rest stays owed.
     */
    @CanIgnoreReturnValue
    public boolean unlessOutage(Runnable steps, Consumer<String> warnings) {
        try {
            steps.run();
            return true;
        } catch (ChestnutException e) {
            if (!ports.isOutage(e)) {
                throw e;
            }
            warnings.accept(
                    "The rows are stored and answer exact queries, and search will catch up later. " + e.getMessage());
            return false;
        }
    }

    /** Returns how many vectors were added, which is none when running without a model. */
    @CanIgnoreReturnValue
    public long finishVectors(TableId id, Progress progress) {
        return choice.off() ? 0 : vectorFiller.fill(id, progress);
    }

    /** Whether {@link #finishVectors} has anything to look at. */
    public boolean owesVectors(TableId id) {
        return !choice.off()
                && tenants.view(id.tenant())
                        .current(id)
                        .filter(table -> table.vectors() != null)
                        .filter(table ->
                                table.nextVectors() != null || pipeline.backlog(id, Pipeline.Stage.VECTORS) > 0)
                        .isPresent();
    }

    /** How many of a table's values lack a vector. */
    public long vectorsOwed(TableId id) {
        TenantView view = tenants.view(id.tenant());
        return view.current(id)
                .map(table -> owedWork.vectors(view, table, table.spaceToFill()))
                .orElse(0L);
    }

    public void collectGarbage(String tenant) {
        sweeper.collectGarbage(tenant, PATIENCE);
    }

    /** Removes every value that no row holds, if the table may have some. */
    public void sweep(TableId id, Runnable progress) {
        sweeper.sweepTable(id, PATIENCE, progress);
    }

    /** Removes those of the values that no row holds. */
    public void sweep(TableId id, Collection<IndexValue> values) {
        sweeper.removeDead(id, values);
        sweeper.flush(id);
    }

    /** Removes what a tenant's indexes took in after its rows were copied. */
    public void sweepCopy(String tenant) {
        tenants.view(tenant).storedTables().forEach(table -> sweeper.sweepCopy(table.id(), PATIENCE));
    }

    /** Finishes all that a table owes. */
    CatchUpReport catchUp(Table table, boolean vectors, Progress progress) {
        TableId id = table.id();
        if (vectors) {
            adoptModel(table);
        }
        long rows = finishBackfill(id, progress);
        finishSpelling(id, progress);
        sweep(id, () -> {});
        if (!vectors || choice.off()) {
            return new CatchUpReport(rows, 0);
        }
        // Unlike a load, this looks at the model even when no vector is owed.
        tenants.view(id.tenant()).current(id).ifPresent(vectorFiller::noticeSwappedModel);
        return new CatchUpReport(rows, vectorFiller.fill(id, progress));
    }
}
