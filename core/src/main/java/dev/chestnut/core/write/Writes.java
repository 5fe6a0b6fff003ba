package dev.chestnut.core.write;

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
import dev.chestnut.core.engine.Upkeep;
import dev.chestnut.core.port.Pipeline;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.schema.Names;
import dev.chestnut.core.schema.SchemaReader;
import dev.chestnut.core.schema.SchemaWriter;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Changes the rows of one collection. For one call, on one thread. */
public final class Writes implements LoadTarget {
    private final Scope scope;
    private final Ports ports;
    private final Pipeline pipeline;
    private final Tenants tenants;
    private final TableEdits edits;
    private final Upkeep upkeep;
    private final @Nullable String newTableModel;

    /** The catalog as the call first saw it. A load reads its files against this, which may take long. */
    private final TenantView seen;

    public Writes(
            Scope scope,
            Ports ports,
            Pipeline pipeline,
            Tenants tenants,
            Upkeep upkeep,
            @Nullable String newTableModel) {
        this.scope = scope;
        this.ports = ports;
        this.pipeline = pipeline;
        this.tenants = tenants;
        this.edits = new TableEdits(tenants, ports.rows());
        this.upkeep = upkeep;
        this.newTableModel = newTableModel;
        this.seen = tenants.view(scope.tenant());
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
                new StoredRows(table, ports.rows(), new LoadOrder(ports.catalog())),
                new StoredChoices(ports.catalog()).read(chosenFor)));
    }

    @Override
    public void remember(String schema, LoadChoices choices) {
        TenantView now = tenants.view(scope.tenant());
        if (now.defines(schema) && now.table(scope.collection(), schema).id().exists()) {
            new StoredChoices(ports.catalog()).write(now.table(scope.collection(), schema), choices);
        }
    }

    @Override
    public void check(Schema schema, boolean replace) {
        TableEdits.Proposal proposal = proposal(schema);
        if (proposal != null) {
            edits.check(scope, proposal, replace);
        }
    }

    @Override
    public TableWriter open(Schema schema, boolean replace) {
        TableEdits.Proposal proposal = proposal(schema);
        // Until the swap, readers must see the old rows under the old schema.
        boolean changeAtSwap = replace && seen.remembers(schema.name());
        Table table = edits.open(scope, schema.name(), changeAtSwap ? null : proposal, newTableModel);
        if (proposal == null) {
            requireFields(seen.table(scope.collection(), schema.name()), table);
        }
        upkeep.adoptModel(table);
        if (replace) {
            table = edits.beginReplacement(table.id(), changeAtSwap ? proposal : null);
        }
        // Cells go under the storage names of the schema that they were checked against, whatever was renamed since.
        Table named = proposal == null ? seen.table(scope.collection(), schema.name()) : table;
        boolean shared = !otherUsers(schema.name()).isEmpty();
        return new Load(batcher(table, named), replace, shared, ports.rows(), tenants, upkeep);
    }

    /** Stores the rows of a request under a schema that exists. */
    public WriteReport write(WriteRequest request) {
        Table named = seen.table(scope.collection(), request.schema());
        RequestRows checked = RequestRows.check(named, request, ports.rows());
        Table table = named.id().exists() ? named : edits.open(scope, request.schema(), null, newTableModel);
        upkeep.adoptModel(table);

        Batcher batcher = batcher(table, named);
        checked.sendTo(batcher, request.source());
        batcher.finish();
        if (!table.key().isEmpty()
                && !table.fuzzyIndexes().isEmpty()
                && !tenants.view(scope.tenant()).sweepAhead(table.id())) {
            edits.oweSweep(table.id());
        }
        List<String> warnings = new ArrayList<>(checked.warnings());
        if (upkeep.unlessOutage(() -> upkeep.finishSpelling(table.id(), Progress.NONE), warnings::add)
                && request.waitForVectors()) {
            Load.embed(upkeep, table.id(), Progress.NONE, warnings);
        }
        return new WriteReport(checked.accepted(), checked.rejected(), warnings);
    }

    /** Removes the rows that pass a filter, and returns how many. */
    public long delete(Table table, Filter filter) {
        return new Deletion(table, pipeline, tenants, ports.rows(), upkeep).run(filter);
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

    private Batcher batcher(Table table, Table named) {
        Batcher.Outlet outlet = new Batcher.Outlet(
                pipeline::nextVersion,
                pipeline::submit,
                () -> pipeline.await(table.id(), Pipeline.Stage.ROWS, () -> {}));
        return new Batcher(table, named, tenants, ports.rows(), outlet, new LoadOrder(ports.catalog()));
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
