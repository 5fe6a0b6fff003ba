package dev.chestnut.core.engine;

import dev.chestnut.api.CheckReport;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Progress;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.port.Pipeline;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Finds where indexes disagree with rows, and rebuilds them from the rows. */
public final class Checker {
    private static final int ATTEMPTS = 3;

    private final Ports ports;
    private final Pipeline pipeline;
    private final Tenants tenants;
    private final Leases leases;
    private final Upkeep upkeep;

    Checker(Ports ports, Pipeline pipeline, Tenants tenants, Leases leases, Upkeep upkeep) {
        this.ports = ports;
        this.pipeline = pipeline;
        this.tenants = tenants;
        this.leases = leases;
        this.upkeep = upkeep;
    }

    public CheckReport check(String tenant, Progress progress) {
        return compare(tenant, progress, (table, faults) -> {});
    }

    public CheckReport repair(String tenant, Progress progress) {
        // Such as rows that were taken over from another program, whose fuzzy indexes have yet to be built.
        TenantView view = tenants.view(tenant);
        view.storedTables().stream()
                .filter(table -> view.backfill(table).isPresent() && isIntact(table))
                .forEach(table -> finishAll(table.id(), progress));
        return compare(tenant, progress, (table, faults) -> mend(table, faults, progress));
    }

    private CheckReport compare(String tenant, Progress progress, BiConsumer<Table, Faults> onFaults) {
        List<CheckReport.CheckedTable> checked = new ArrayList<>();
        for (Table listed : tenants.view(tenant).storedTables()) {
            compare(listed.id(), progress, onFaults).ifPresent(checked::add);
        }
        return new CheckReport(checked);
    }

    /** Empty if the table has been deleted. */
    private Optional<CheckReport.CheckedTable> compare(
            TableId id, Progress progress, BiConsumer<Table, Faults> onFaults) {
        for (int attempt = 1; ; attempt++) {
            tenants.view(id.tenant()).current(id).ifPresent(table -> finishBackfill(table, progress));
            try (Leases.Lease lease = leases.open(id.tenant())) {
                TenantView view = tenants.view(id.tenant());
                lease.reads(view);
                Table table = view.current(id).orElse(null);
                if (table == null) {
                    return Optional.empty();
                }
                Comparison comparison = new Comparison(ports, pipeline, tenants, table);
                Faults faults = comparison.run(progress);
                if (!faults.sentences().isEmpty()) {
                    onFaults.accept(table, faults);
                } else if (attempt < ATTEMPTS && comparison.wasOvertaken()) {
                    continue;
                }
                return Optional.of(new CheckReport.CheckedTable(
                        id.collection(),
                        id.schema(),
                        ports.rows().count(table),
                        faults.sentences(),
                        vectorsOwed(table, faults)));
            }
        }
    }

    /** An index that is half filled can't be compared. */
    private void finishBackfill(Table table, Progress progress) {
        if (tenants.view(table.id().tenant()).backfill(table).isPresent()
                && ports.spelling().isIntact(table.id())) {
            upkeep.finishBackfill(table.id(), progress);
        }
    }

    /** The exact count is read from the indexes, so for damaged ones the backlog stands in. */
    private long vectorsOwed(Table table, Faults faults) {
        boolean readable = !faults.spellingDamaged() && faults.damagedSpaces().isEmpty();
        return readable || table.vectors() == null
                ? upkeep.vectorsOwed(table.id())
                : faults.damagedSpaces().isEmpty()
                        ? pipeline.vectorsOwed(table.id(), Long.MAX_VALUE)
                        : pipeline.backlog(table.id(), Pipeline.Stage.VECTORS);
    }

    private void mend(Table table, Faults faults, Progress progress) {
        TableId id = table.id();
        TableEdits edits = new TableEdits(tenants, ports.rows());
        // The rebuild is owed before anything is dropped, and can't advance until all of it has been.
        pipeline.whilePaused(
                id,
                () -> tenants.betweenWrites(id.tenant(), () -> {
                    edits.oweRebuild(
                            table, faults.damagedIndexes(), faults.spellingDamaged() || faults.spellingsLost());
                    faults.damagedIndexes().forEach(index -> ports.rows().resetIndex(table, index));
                    faults.damagedSpaces().forEach(ports.vectors()::drop);
                    if (faults.spellingDamaged()) {
                        ports.spelling().drop(id);
                    }
                    return faults;
                }));
        finishAll(id, progress);
    }

    private boolean isIntact(Table table) {
        return ports.spelling().isIntact(table.id()) && table.spaces().stream().allMatch(ports.vectors()::isIntact);
    }

    private void finishAll(TableId id, Progress progress) {
        upkeep.finishBackfill(id, progress);
        upkeep.finishSpelling(id, progress);
        try {
            upkeep.finishVectors(id, progress);
        } catch (ChestnutException e) {
            // Without the model they stay owed, and the report counts them.
            if (e.code() != ErrorCode.MODEL_UNAVAILABLE) {
                throw e;
            }
        }
    }
}
