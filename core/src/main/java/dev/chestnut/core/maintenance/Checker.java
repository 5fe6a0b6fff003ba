package dev.chestnut.core.maintenance;

import dev.chestnut.api.CheckReport;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.read.Leases;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.spi.SupportsPausing;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Finds where indexes disagree with rows, and rebuilds them from the rows. */
final class Checker {
    private static final int ATTEMPTS = 3;

    private final Ports ports;
    private final Pipeline pipeline;
    private final Tenants tenants;
    private final Leases leases;
    private final Maintenance maintenance;
    private final Job job;

    Checker(Ports ports, Pipeline pipeline, Tenants tenants, Leases leases, Maintenance maintenance, Job job) {
        this.job = job;
        this.ports = ports;
        this.pipeline = pipeline;
        this.tenants = tenants;
        this.leases = leases;
        this.maintenance = maintenance;
    }

    CheckReport check(String tenant) {
        return compare(tenant, (table, faults) -> {});
    }

    CheckReport repair(String tenant) {
        // Such as rows that were taken over from another program, whose fuzzy indexes have yet to be built.
        TenantView view = tenants.view(tenant);
        view.storedTables().stream()
                .filter(table -> view.backfill(table).isPresent() && isIntact(table))
                .forEach(table -> finishAll(table.id()));
        return compare(tenant, (table, faults) -> mend(table, faults));
    }

    private CheckReport compare(String tenant, BiConsumer<Table, Faults> onFaults) {
        List<CheckReport.CheckedTable> checked = new ArrayList<>();
        for (Table listed : tenants.view(tenant).storedTables()) {
            compare(listed.id(), onFaults).ifPresent(checked::add);
        }
        return new CheckReport(checked);
    }

    /** Empty if the table has been deleted. */
    private Optional<CheckReport.CheckedTable> compare(TableId id, BiConsumer<Table, Faults> onFaults) {
        for (int attempt = 1; ; attempt++) {
            tenants.view(id.tenant()).current(id).ifPresent(table -> finishBackfill(table));
            try (Leases.Lease lease = leases.open(id.tenant())) {
                TenantView view = tenants.view(id.tenant());
                lease.reads(view);
                Table table = view.current(id).orElse(null);
                if (table == null) {
                    return Optional.empty();
                }
                TableCheck check = new TableCheck(ports, pipeline, tenants, table, job);
                Faults faults = check.run();
                if (!faults.sentences().isEmpty()) {
                    onFaults.accept(table, faults);
                } else if (check.wasOvertaken()) {
                    if (attempt == ATTEMPTS) {
                        throw new ChestnutException(
                                ErrorCode.CONFLICT,
                                "\"%s\" in \"%s\" kept being replaced or reindexed, so it could not be checked. Check again later."
                                        .formatted(id.schema(), id.collection()));
                    }
                    continue;
                }
                return Optional.of(new CheckReport.CheckedTable(
                        id.collection(),
                        id.schema(),
                        ports.rows().count(table),
                        faults.sentences(),
                        pendingVectors(table, faults),
                        DanglingReferences.count(ports.rows(), view, table, job)));
            }
        }
    }

    /** An index that is half filled can't be compared. */
    private void finishBackfill(Table table) {
        if (tenants.view(table.id().tenant()).backfill(table).isPresent()
                && ports.spelling().isIntact(table.id())) {
            maintenance.run(table.id(), job, Set.of(Task.BACKFILL));
        }
    }

    /** The exact count is read from the indexes, so for damaged ones the backlog stands in. */
    private long pendingVectors(Table table, Faults faults) {
        boolean readable = !faults.spellingDamaged() && faults.damagedSpaces().isEmpty();
        return readable || table.vectors() == null
                ? maintenance.pendingVectors(table.id())
                : faults.damagedSpaces().isEmpty()
                        ? pipeline.pendingVectors(table.id(), Long.MAX_VALUE)
                        : pipeline.backlog(table.id(), Pipeline.Stage.VECTORS);
    }

    private void mend(Table table, Faults faults) {
        TableId id = table.id();
        TableEdits edits = new TableEdits(tenants, ports.rows());
        // The rebuild is scheduled before anything is dropped, and can't advance until all of it has been.
        SupportsPausing.of(pipeline)
                .whilePaused(
                        id,
                        () -> tenants.betweenWrites(id.tenant(), () -> {
                            edits.scheduleRebuild(
                                    table, faults.damagedIndexes(), faults.spellingDamaged() || faults.spellingsLost());
                            faults.damagedIndexes()
                                    .forEach(index -> ports.rows().resetIndex(table, index));
                            faults.damagedSpaces().forEach(ports.vectors()::drop);
                            if (faults.spellingDamaged()) {
                                ports.spelling().drop(id);
                            }
                            return faults;
                        }));
        finishAll(id);
    }

    private boolean isIntact(Table table) {
        return ports.spelling().isIntact(table.id()) && table.spaces().stream().allMatch(ports.vectors()::isIntact);
    }

    private void finishAll(TableId id) {
        try {
            maintenance.run(id, job, Set.of(Task.BACKFILL, Task.SPELLING, Task.VECTORS));
        } catch (ChestnutException e) {
            // Without the model they stay pending, and the report counts them.
            if (e.code() != ErrorCode.MODEL_UNAVAILABLE) {
                throw e;
            }
        }
    }
}
