package dev.chestnut.core.maintenance;

import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.CatchUpReport;
import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.CheckReport;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.model.Models;
import dev.chestnut.core.read.Leases;
import dev.chestnut.core.read.PendingWork;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Runs the work that follows writes and schema changes, for calls and for the {@link BackgroundWorker} alike. Every
 * task can be stopped, repeated, or run by two threads or processes at once.
 *
 * <h2>The order of locks</h2>
 *
 * A thread that holds one of these may take only those further down.
 *
 * <ol>
 *   <li>The admission of its call, in {@code Calls} and {@code Coordination.call}.
 *   <li>A table's exclusive lock or its turn, in {@code TableLocks}. Nobody waits for the former, or over a minute for
 *       the latter.
 *   <li>A table's exclusive lock, and then its turn, in {@code TableLocks}. Maintenance takes neither.
 *   <li>A table's stages, through {@code SupportsPausing}: vectors, and then spelling.
 *   <li>The tenant's lock in {@code Tenants}: shared by writes of rows, and exclusive for a change of the catalog or a
 *       removal of values. A thread that holds it never waits for the pipeline.
 *   <li>A store's own locks, which are released before its methods return.
 * </ol>
 *
 * A lease is no lock: whoever waits for one gives up after two seconds, and leaves the work pending.
 */
public final class Maintenance {
    private final Ports ports;
    private final Tenants tenants;
    private final Pipeline pipeline;
    private final ModelChoice choice;
    private final PendingWork pendingWork;
    private final Backfiller backfiller;
    private final VectorFiller vectorFiller;
    private final Sweeper sweeper;
    private final Leases leases;
    private volatile boolean cancelled;

    public Maintenance(
            Ports ports, Pipeline pipeline, Tenants tenants, Leases leases, Models models, ModelChoice choice) {
        this.ports = ports;
        this.tenants = tenants;
        this.pipeline = pipeline;
        this.leases = leases;
        this.choice = choice;
        this.pendingWork = new PendingWork(ports, pipeline);
        this.backfiller = new Backfiller(tenants, new TableEdits(tenants, ports.rows()), ports.rows(), pipeline);
        this.vectorFiller = new VectorFiller(tenants, models, pipeline, ports.vectors(), pendingWork, backfiller);
        this.sweeper = new Sweeper(ports, pipeline, tenants, leases);
    }

    /** Runs tasks as part of a write. Only {@code progress} can stop them, since the caller is promised their results. */
    @CanIgnoreReturnValue
    public CatchUpReport run(TableId id, Progress progress, Task... tasks) {
        return run(id, new Job(progress, () -> {}), Set.of(tasks));
    }

    @CanIgnoreReturnValue
    CatchUpReport run(TableId id, Job job, Set<Task> tasks) {
        long rows = 0;
        long vectors = 0;
        for (Task task : Sets.immutableEnumSet(tasks)) {
            job.checkpoint();
            switch (task) {
                case ADOPT_MODEL -> {
                    String model = choice.requested();
                    if (model != null) {
                        withModel(id).ifPresent(table -> vectorFiller.adopt(table, model));
                    }
                }
                case BACKFILL -> rows = backfiller.run(id, job);
                case SPELLING -> awaitSpelling(id, job);
                case SWEEP -> sweeper.sweepTable(id, job);
                case VERIFY_MODEL -> withModel(id).ifPresent(vectorFiller::noticeSwappedModel);
                case VECTORS ->
                    vectors = withModel(id).filter(this::awaitsVectors).isPresent() ? vectorFiller.fill(id, job) : 0;
            }
        }
        return new CatchUpReport(rows, vectors);
    }

    /** Finishes all that is pending for a collection's tables. */
    public CatchUpReport catchUp(Scope scope, CatchUpRequest request, Progress progress) {
        TenantView view = tenants.view(scope.tenant());
        if (request.schema() != null) {
            view.requireSchema(request.schema());
        }
        if (!scope.collection().equals(Scope.DEFAULT_NAME)) {
            view.requireCollection(scope.collection());
        }
        Set<Task> tasks = request.vectors() ? EnumSet.allOf(Task.class) : EnumSet.range(Task.BACKFILL, Task.SWEEP);
        List<CatchUpReport> done = view.storedTables().stream()
                .map(Table::id)
                .filter(id -> id.collection().equals(scope.collection())
                        && (request.schema() == null || id.schema().equals(request.schema())))
                .map(id -> run(id, cancellable(progress), tasks))
                .toList();
        collectGarbage(scope.tenant());
        return new CatchUpReport(
                done.stream().mapToLong(CatchUpReport::rowsBackfilled).sum(),
                done.stream().mapToLong(CatchUpReport::vectorsAdded).sum());
    }

    /** Finds where a tenant's indexes disagree with its rows. */
    public CheckReport check(String tenant, Progress progress) {
        return new Checker(ports, pipeline, tenants, leases, this, cancellable(progress)).check(tenant);
    }

    /** As {@link #check}, and rebuilds those indexes from the rows. */
    public CheckReport repair(String tenant, Progress progress) {
        return new Checker(ports, pipeline, tenants, leases, this, cancellable(progress)).repair(tenant);
    }

    /** Stops catch-ups, checks and background work at their next checkpoint, for good. An interrupt stops one of them. */
    public void cancel() {
        cancelled = true;
    }

    Job cancellable(Progress progress) {
        return new Job(progress, () -> {
            if (cancelled || Thread.currentThread().isInterrupted()) {
                throw new ChestnutException(
                        ErrorCode.UNAVAILABLE,
                        "The work was stopped before its end. What was done is kept, so run it again.");
            }
        });
    }

    /**
     * Runs steps that follow a write of rows, and returns whether they were done. An outage stops them with a warning,
     * since the rows are safe and the rest stays pending.
     */
    @CanIgnoreReturnValue
    public boolean unlessOutage(Runnable steps, Consumer<String> warnings) {
        try {
            steps.run();
            return true;
        } catch (ChestnutException e) {
            if (!ports.coordination().isOutage(e)) {
                throw e;
            }
            warnings.accept(
                    "The rows are stored and answer exact queries, and search will catch up later. " + e.getMessage());
            return false;
        }
    }

    /** How many of a table's values lack a vector. */
    public long pendingVectors(TableId id) {
        TenantView view = tenants.view(id.tenant());
        return view.current(id)
                .map(table -> pendingWork.vectors(view, table, table.spaceToFill()))
                .orElse(0L);
    }

    /** Drops the generations, indexes and vector spaces that a tenant has retired. */
    public void collectGarbage(String tenant) {
        sweeper.collectGarbage(tenant);
    }

    /** Removes those of the values that no row holds. */
    public void sweep(TableId id, Collection<IndexValue> values) {
        sweeper.sweepValues(id, values);
    }

    /** Removes what a tenant's indexes took in after its rows were copied. */
    public void sweepCopy(String tenant) {
        tenants.view(tenant).storedTables().forEach(table -> sweeper.sweepCopy(table.id()));
    }

    /** Drops the replacements that an earlier process left half filled. No other engine may be writing. */
    public void recover() {
        TableEdits edits = new TableEdits(tenants, ports.rows());
        for (String tenant : tenants.names()) {
            TenantView view = tenants.view(tenant);
            for (Table table : view.storedTables()) {
                view.generations(table.id()).stream()
                        .skip(1)
                        .forEach(dead -> edits.abandonReplacement(dead.id(), dead.generation()));
            }
            collectGarbage(tenant);
        }
    }

    private void awaitSpelling(TableId id, Job job) {
        LongSupplier left = () -> pipeline.backlog(id, Pipeline.Stage.SPELLING);
        long total = left.getAsLong();
        pipeline.await(
                id,
                Pipeline.Stage.SPELLING,
                () -> job.report(Progress.Step.SPELLING, Math.max(0, total - left.getAsLong()), total));
    }

    /** The table as it is now. Empty if it is gone, or if the engine runs without a model. */
    private Optional<Table> withModel(TableId id) {
        return choice.off() ? Optional.empty() : tenants.view(id.tenant()).current(id);
    }

    private boolean awaitsVectors(Table table) {
        return table.vectors() != null
                && (table.nextVectors() != null || pipeline.backlog(table.id(), Pipeline.Stage.VECTORS) > 0);
    }
}
