package dev.chestnut.core.engine;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Option;
import dev.chestnut.api.Scope;
import dev.chestnut.api.Status;
import dev.chestnut.api.TableStatus;
import dev.chestnut.core.catalog.StoredRejections;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.maintenance.BackgroundWorker;
import dev.chestnut.core.maintenance.Maintenance;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.model.Models;
import dev.chestnut.core.read.Leases;
import dev.chestnut.core.read.PendingWork;
import dev.chestnut.core.read.Snapshots;
import dev.chestnut.core.schema.Names;
import dev.chestnut.core.spi.Embedder;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.spi.SupportsSharedWrites;
import dev.chestnut.core.stage.Backend;
import dev.chestnut.core.stage.Stages;
import dev.chestnut.core.write.Writes;
import java.util.List;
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
    private final PendingWork pendingWork;
    private final Snapshots snapshots;
    private final Maintenance maintenance;
    private final BackgroundWorker background;
    private final Calls calls;

    public Engine(Backend ports, Embedder.Source embedders, ModelChoice choice, Consumer<String> notices) {
        this.ports = ports;
        this.leases = new Leases(ports.coordination());
        this.models = new Models(embedders);
        this.choice = choice;
        this.tenants = new Tenants(ports.catalog());
        this.pipeline = ports.start(Stages.over(ports, tenants, models));
        this.pendingWork = new PendingWork(ports, pipeline);
        this.snapshots = new Snapshots(ports, tenants, leases, pendingWork, choice);
        this.maintenance = new Maintenance(ports, pipeline, tenants, leases, models, choice);
        this.background = new BackgroundWorker(tenants, maintenance, notices);
        this.calls = new Calls(ports, background::wake);
        if (ports.writable() && !(ports.rows() instanceof SupportsSharedWrites)) {
            maintenance.recover();
        }
    }

    /** From now on, pending work is done without being asked for. */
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

    public Maintenance maintenance() {
        return maintenance;
    }

    @Nullable
    String newTableModel() {
        return choice.forNewTables();
    }

    public Snapshots snapshots() {
        return snapshots;
    }

    /** What changes the rows of a collection. */
    public Writes writes(Scope scope) {
        Names.check(scope);
        return new Writes(scope, ports, pipeline, tenants, maintenance, choice.forNewTables());
    }

    public List<float[]> embed(List<String> texts) {
        String model = choice.forNewTables();
        if (model == null) {
            throw new ChestnutException(
                    ErrorCode.MODEL_UNAVAILABLE,
                    "Chestnut is running with " + Option.MODEL.with("none") + ", so it can't embed text.");
        }
        return models.named(model).embed(texts);
    }

    public Status status(String tenant) {
        try (Leases.Lease lease = leases.open(Names.check("tenant", tenant))) {
            TenantView view = tenants.view(tenant);
            lease.reads(view);
            List<TableStatus> tables = view.storedTables().stream()
                    .map(table -> pendingWork.status(view, table, background.failure(table.id())))
                    .toList();
            return new Status(tables, new StoredRejections(ports.catalog()).list(tenant));
        }
    }

    @Override
    public void close() {
        background.stop();
        if (calls.close()) {
            try (models;
                    snapshots;
                    ports) {
                background.close();
            }
        }
    }
}
