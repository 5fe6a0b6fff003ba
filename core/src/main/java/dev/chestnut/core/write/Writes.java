package dev.chestnut.core.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Schema;
import dev.chestnut.api.Scope;
import dev.chestnut.api.WriteReport;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.catalog.LoadChoices;
import dev.chestnut.core.catalog.LoadOrder;
import dev.chestnut.core.catalog.StoredChoices;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.maintenance.Maintenance;
import dev.chestnut.core.maintenance.Task;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.schema.Names;
import dev.chestnut.core.schema.SchemaReader;
import dev.chestnut.core.schema.SchemaWriter;
import dev.chestnut.core.spi.Locks;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes the rows of one collection. For one call, on one thread. */
public final class Writes implements LoadTarget, AutoCloseable {
    private final Scope scope;
    private final Ports ports;
    private final Pipeline pipeline;
    private final Tenants tenants;
    private final TableEdits edits;
    private final Maintenance maintenance;
    private final TableLocks locks;
    private final @Nullable String newTableModel;

    /** The catalog as the call first saw it. A load reads its files against this, which may take long. */
    private final TenantView seen;

    private @Nullable Replacement replacement;

    /** A replacement's lock, and a version from when it was taken. */
    private record Replacement(Locks.Lock lock, long version) {}

    public Writes(
            Scope scope,
            Ports ports,
            Pipeline pipeline,
            Tenants tenants,
            Maintenance maintenance,
            @Nullable String newTableModel) {
        this.scope = scope;
        this.ports = ports;
        this.pipeline = pipeline;
        this.tenants = tenants;
        this.edits = new TableEdits(tenants, ports.rows());
        this.maintenance = maintenance;
        this.locks = new TableLocks(ports, tenants);
        this.newTableModel = newTableModel;
        this.seen = tenants.view(scope.tenant());
    }

    @Override
    public void lockForReplacement(String schema) {
        long version = pipeline.nextVersion();
        replacement = new Replacement(locks.lock(scope, Names.check("schema", schema)), version);
    }

    @Override
    public Optional<Existing> existing(String schema) {
        if (!seen.defines(Names.check("schema", schema))) {
            return Optional.empty();
        }
        Table table = seen.table(scope.collection(), schema);
        List<String> others = otherUsers(schema);
        Table chosenFor = table.id().exists() || others.isEmpty() ? table : seen.table(others.getFirst(), schema);
        return Optional.of(new Existing(
                seen.schema(schema),
                ports.rows().count(table),
                others,
                new ExistingRows(table, ports.rows(), new LoadOrder(ports.catalog())),
                new StoredChoices(ports.catalog()).read(chosenFor)));
    }

    @Override
    public List<ExistingRows> tables() {
        LoadOrder order = new LoadOrder(ports.catalog());
        return seen.schemaNames().stream()
                .map(schema -> new ExistingRows(seen.table(scope.collection(), schema), ports.rows(), order))
                .toList();
    }

    @Override
    public void remember(String schema, LoadChoices choices) {
        TenantView now = tenants.view(scope.tenant());
        if (now.defines(schema) && now.table(scope.collection(), schema).id().exists()) {
            new StoredChoices(ports.catalog()).write(now.table(scope.collection(), schema), choices);
        }
    }

    @Override
    public List<String> check(Schema schema, boolean replace) {
        TableEdits.Proposal proposal = proposal(schema);
        return proposal == null ? List.of() : edits.check(scope, proposal, replace);
    }

    @Override
    public TableWriter open(Schema schema, boolean replace) {
        Replacement locked = replace ? requireNonNull(replacement, "The table was not locked") : null;
        if (locked == null) {
            locks.requireUnlocked(scope, schema.name());
        }
        TableEdits.Proposal proposal = proposal(schema);
        // Until the swap, readers must see the old rows under the old schema.
        boolean changeAtSwap = replace && seen.remembers(schema.name());
        Table table = edits.open(scope, schema.name(), changeAtSwap ? null : proposal, newTableModel);
        if (proposal == null) {
            requireFields(seen.table(scope.collection(), schema.name()), table);
        }
        maintenance.run(table.id(), Progress.NONE, Task.ADOPT_MODEL);
        if (locked != null) {
            table = edits.beginReplacement(table.id(), changeAtSwap ? proposal : null);
            // From here on, a write that gets past an expired lock abandons the new generation.
            TableLocks.requireHeld(locked.lock(), schema.name());
        }
        // Cells go under the storage names of the schema that they were checked against, whatever was renamed since.
        Table named = proposal == null ? seen.table(scope.collection(), schema.name()) : table;
        boolean shared = !otherUsers(schema.name()).isEmpty();
        Batcher batcher =
                batcher(table, named, locked == null ? pipeline::nextVersion : versions(locked), pipeline::submit);
        return new TableLoad(
                batcher, locked == null ? null : locked.lock(), shared, ports.rows(), tenants, maintenance, locks);
    }

    /**
     * A replacement's versions count up from its start. A message that waits in the pipeline meanwhile has the time of
     * its sending for a version, and must outrank the file's rows.
     */
    private LongSupplier versions(Replacement locked) {
        AtomicLong last = new AtomicLong(locked.version());
        return () -> Math.min(last.incrementAndGet(), pipeline.nextVersion());
    }

    /** Stores the rows of a request under a schema that exists. */
    public WriteReport write(WriteRequest request) {
        Receipt receipt = Receipt.of(ports.catalog(), scope, request);
        WriteReport stored = receipt.isStored() ? reportAgain(request) : store(request, receipt);

        // A retry takes these steps too, since they may be where the first attempt failed.
        TenantView now = tenants.view(scope.tenant());
        Table table = now.defines(request.schema()) ? now.table(scope.collection(), request.schema()) : null;
        if (table == null || !table.id().exists()) {
            return stored;
        }
        if (!table.key().isEmpty() && !table.fuzzyIndexes().isEmpty() && !now.sweepAhead(table.id())) {
            edits.scheduleSweep(table.id());
        }
        List<String> warnings = new ArrayList<>(stored.warnings());
        if (maintenance.unlessOutage(() -> maintenance.run(table.id(), Progress.NONE, Task.SPELLING), warnings::add)
                && request.waitForVectors()) {
            TableLoad.embed(maintenance, table.id(), Progress.NONE, warnings);
        }
        return new WriteReport(stored.stored(), stored.rejected(), warnings);
    }

    /** Only rows that may have been skipped are checked again, since the schema may have changed since. */
    private WriteReport reportAgain(WriteRequest request) {
        return request.skipBadRows()
                ? RequestRows.check(seen.table(scope.collection(), request.schema()), request, ports.rows())
                        .report()
                : new WriteReport(request.rows().size(), List.of(), List.of());
    }

    private WriteReport store(WriteRequest request, Receipt receipt) {
        boolean isImport = !request.messageSizes().isEmpty();
        if (locks.isLocked(scope, request.schema())) {
            throw isImport ? TableLocks.importMustWait(request.schema()) : locks.locked(request.schema());
        }
        Table named = tenants.view(scope.tenant()).table(scope.collection(), request.schema());
        RequestRows checked = RequestRows.check(named, request, ports.rows());
        // An import has nobody to warn.
        List<String> overwrites = isImport ? List.of() : checked.overwrites();
        Table table = named.id().exists() ? named : edits.open(scope, request.schema(), null, newTableModel);
        maintenance.run(table.id(), Progress.NONE, Task.ADOPT_MODEL);

        Batcher batcher = batcher(table, named, pipeline::nextVersion, batch -> {
            // The batch has its version by now, so it can't outrank what follows an attempt that ends later.
            if (!receipt.isStored()) {
                pipeline.submit(batch);
            }
        });
        try {
            checked.sendTo(batcher, isImport ? null : origin(table, receipt), request.source());
            batcher.finish();
        } catch (ChestnutException e) {
            boolean overtaken = e.code() == ErrorCode.CONFLICT && !locks.isKept(table);
            throw isImport && overtaken ? TableLocks.importMustWait(request.schema()) : e;
        }
        if (!locks.isKept(table)) {
            throw isImport ? TableLocks.importMustWait(request.schema()) : TableLocks.overtaken(table);
        }
        receipt.markStored();
        WriteReport report = checked.report();
        return new WriteReport(
                report.stored(),
                report.rejected(),
                Stream.concat(report.warnings().stream(), overwrites.stream()).toList());
    }

    private Origin origin(Table table, Receipt receipt) {
        Origin unused = Origin.unused(pipeline.nextVersion());
        return table.key().isEmpty() ? receipt.origin(unused) : unused;
    }

    /** Removes the rows that pass a filter, unless there are over {@code maxRows}, and returns how many. */
    public long delete(Table table, Filter filter, long maxRows) {
        RowDeletion.checkLimit(maxRows);
        locks.requireUnlocked(scope, table.name());
        return table.id().exists()
                ? new RowDeletion(table, pipeline, tenants, ports.rows(), maintenance, locks).run(filter, maxRows)
                : 0;
    }

    /** Releases the lock of a replacement that did not end. */
    @Override
    public void close() {
        if (replacement != null) {
            replacement.lock().close();
        }
    }

    private List<String> otherUsers(String schema) {
        return seen.storedTables().stream()
                .filter(table -> table.name().equals(schema))
                .map(table -> table.id().collection())
                .filter(collection -> !collection.equals(scope.collection()))
                .toList();
    }

    /**
     * Refuses to store cells that could never be read, because another load dropped their field or it was made anew.
     * Only a field that was taken out of a declared schema is meant to be lost.
     */
    private static void requireFields(Table checked, Table now) {
        Set<String> storage = now.columns().stream().map(Column::storage).collect(toSet());
        for (Column column : checked.columns()) {
            if (!storage.contains(column.storage())
                    && (now.schema().inferred()
                            || now.schema().field(column.name()).isPresent())) {
                throw new ChestnutException(
                        ErrorCode.CONFLICT,
                        "The field \"%s\" of \"%s\" was dropped while the files were being read. Nothing was stored: load again."
                                .formatted(column.name(), now.name()));
            }
        }
    }

    private Batcher batcher(Table table, Table named, LongSupplier versions, Consumer<RowBatch> submit) {
        Batcher.Outlet outlet =
                new Batcher.Outlet(versions, submit, () -> pipeline.await(table.id(), Pipeline.Stage.ROWS, () -> {}));
        return new Batcher(table, named, tenants, ports.rows(), outlet, new LoadOrder(ports.catalog()), locks);
    }

    /** Null if the schema is the stored one. */
    private TableEdits.@Nullable Proposal proposal(Schema schema) {
        String name = schema.name();
        if (!seen.defines(name)) {
            return new TableEdits.Proposal(schema, null);
        }
        return plain(schema).equals(plain(seen.schema(name)))
                ? null
                : new TableEdits.Proposal(schema, seen.definition(name));
    }

    /** With its key and indexes in the one order that reading gives them. */
    private static Schema plain(Schema schema) {
        return SchemaReader.read(schema.name(), SchemaWriter.write(schema), schema.inferred())
                .schema();
    }
}
