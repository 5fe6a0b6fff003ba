package dev.chestnut.core.engine;

import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.api.CatchUpReport;
import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import dev.chestnut.api.Status;
import dev.chestnut.api.TableStatus;
import dev.chestnut.core.catalog.StoredRejections;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.port.Embedder;
import dev.chestnut.core.port.Pipeline;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.schema.Names;
import dev.chestnut.core.stage.Stages;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.write.Writes;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The engine over one set of ports, which it closes. Its methods are for use inside one of {@link #calls()}.
 */
public final class Engine implements AutoCloseable {
    private final Ports ports;
    private final Models models;
    private final ModelChoice choice;
    private final Tenants tenants;
    private final Leases leases;
    private final Pipeline pipeline;
    private final OwedWork owedWork;
    private final Upkeep upkeep;
    private final Background background;
    private final Calls calls;

    public Engine(Ports ports, Embedder.Source embedders, ModelChoice choice, Consumer<String> notices) {
        this.ports = ports;
        this.leases = new Leases(ports.sharedLeases());
        this.models = new Models(embedders);
        this.choice = choice;
        this.tenants = new Tenants(ports.catalog());
        this.pipeline = ports.start(Stages.over(ports, tenants, models));
        this.owedWork = new OwedWork(ports, pipeline);
        this.upkeep = new Upkeep(ports, pipeline, tenants, leases, models, choice);
        this.background = new Background(tenants, upkeep, notices);
        this.calls = new Calls(ports, background::wake);
        if (ports.soleWriter()) {
            clearUpAfterCrash();
        }
    }

    /** From now on, owed work is done without being asked for. */
    public void workInBackground() {
        background.start();
    }

    public Calls calls() {
        return calls;
    }

    public Ports ports() {
        return ports;
    }

    public Models models() {
        return models;
    }

    public Tenants tenants() {
        return tenants;
    }

    public Upkeep upkeep() {
        return upkeep;
    }

    @Nullable
    String newTableModel() {
        return choice.forNewTables();
    }

    public Checker checker() {
        return new Checker(ports, pipeline, tenants, leases, upkeep);
    }

    @MustBeClosed
    public Snapshot snapshot(Scope scope) {
        return snapshot(scope, (view, table) -> !choice.off() && owedWork.needsModel(view, table));
    }

    /** The same for a caller who brings vectors. That opens no model, so a table keeps its vector space even if empty. */
    @MustBeClosed
    public Snapshot snapshotForVectors(Scope scope) {
        return snapshot(scope, (view, table) -> !choice.off());
    }

    private Snapshot snapshot(Scope scope, BiPredicate<TenantView, Table> withVectors) {
        Names.check(scope);
        Leases.Lease lease = leases.open(scope.tenant());
        try {
            TenantView view = tenants.view(scope.tenant());
            lease.reads(view);
            return new LeasedSnapshot(scope, ports, lease, view, owedWork, withVectors);
        } catch (RuntimeException e) {
            lease.close();
            throw e;
        }
    }

    /** What changes the rows of a collection. */
    public Writes writes(Scope scope) {
        Names.check(scope);
        return new Writes(scope, ports, pipeline, tenants, upkeep, choice.forNewTables());
    }

    public List<float[]> embed(List<String> texts) {
        String model = choice.forNewTables();
        if (model == null) {
            throw new ChestnutException(
                    ErrorCode.MODEL_UNAVAILABLE, "Chestnut is running with --model none, so it can't embed text.");
        }
        return models.named(model).embed(texts);
    }

    public Status status(String tenant) {
        try (Leases.Lease lease = leases.open(Names.check("tenant", tenant))) {
            TenantView view = tenants.view(tenant);
            lease.reads(view);
            List<TableStatus> tables = view.storedTables().stream()
                    .map(table -> owedWork.status(view, table, background.failure(table.id())))
                    .toList();
            return new Status(tables, new StoredRejections(ports.catalog()).list(tenant));
        }
    }

    public CatchUpReport catchUp(Scope scope, CatchUpRequest request, Progress progress) {
        TenantView view = tenants.view(scope.tenant());
        if (request.schema() != null) {
            view.requireSchema(request.schema());
        }
        if (!scope.collection().equals(Scope.DEFAULT_NAME)) {
            view.requireCollection(scope.collection());
        }
        long rows = 0;
        long vectors = 0;
        for (Table table : view.storedTables()) {
            if (table.id().collection().equals(scope.collection())
                    && (request.schema() == null || table.name().equals(request.schema()))) {
                CatchUpReport done = upkeep.catchUp(table, request.vectors(), progress);
                rows += done.rowsBackfilled();
                vectors += done.vectorsAdded();
            }
        }
        upkeep.collectGarbage(scope.tenant());
        return new CatchUpReport(rows, vectors);
    }

    private void clearUpAfterCrash() {
        TableEdits edits = new TableEdits(tenants, ports.rows());
        for (String tenant : tenants.names()) {
            TenantView view = tenants.view(tenant);
            for (Table table : view.storedTables()) {
                view.generations(table.id()).stream()
                        .skip(1)
                        .forEach(dead -> edits.abandonReplacement(dead.id(), dead.generation()));
            }
            upkeep.collectGarbage(tenant);
        }
    }

    @Override
    public void close() {
        if (calls.close()) {
            try (models;
                    ports) {
                background.close();
            }
        }
    }
}
