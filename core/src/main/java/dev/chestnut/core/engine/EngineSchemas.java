package dev.chestnut.core.engine;

import dev.chestnut.api.Rejections;
import dev.chestnut.api.Schema;
import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.SchemaResult;
import dev.chestnut.api.Schemas;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.catalog.StoredChoices;
import dev.chestnut.core.catalog.StoredRejections;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.spi.SupportsMigration;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.write.TableDeletion;
import java.util.List;
import java.util.function.Function;

/** A tenant's schemas, kept by the engine. */
public final class EngineSchemas implements Schemas {
    private final Engine engine;
    private final SchemaEdits edits;

    public EngineSchemas(Engine engine) {
        this.engine = engine;
        this.edits = new SchemaEdits(engine.tenants(), engine.ports().rows());
    }

    @Override
    public List<Schema> list(String tenant) {
        return read(
                tenant, view -> view.schemaNames().stream().map(view::schema).toList());
    }

    @Override
    public Schema get(String tenant, String name) {
        return read(tenant, view -> view.schema(name));
    }

    @Override
    public String definition(String tenant, String name) {
        return read(tenant, view -> view.definition(name));
    }

    @Override
    public SchemaResult put(String tenant, SchemaRequest request) {
        if (request.dryRun()) {
            return read(tenant, view -> edits.put(tenant, request));
        }
        String name = request.name();
        return change(tenant, view -> {
            SchemaResult result = edits.put(tenant, request);
            if (result.schema().inferred()) {
                StoredChoices choices = new StoredChoices(engine.ports().catalog());
                TenantView now = engine.tenants().view(tenant);
                view.storedTables().stream()
                        .filter(table -> table.name().equals(name))
                        .forEach(before ->
                                now.current(before.id()).ifPresent(after -> choices.chooseChangedTypes(before, after)));
            }
            if (engine.ports().rows() instanceof SupportsMigration store) {
                store.collectionsToMigrate(tenant, name)
                        .forEach(collection -> migrate(store, new Scope(tenant, collection), name));
            }
            return result;
        });
    }

    /** Takes over the rows that another program left, and schedules their values for search. */
    private void migrate(SupportsMigration store, Scope scope, String schema) {
        RowStore rows = engine.ports().rows();
        TableEdits tables = new TableEdits(engine.tenants(), rows);
        Table table = tables.open(scope, schema, null, engine.newTableModel());
        List<Rejections.Entry> unfit = store.migrate(table).stream()
                .map(row -> new Rejections.Entry(
                        Json.write(row.cells()), "It has no key that fits the schema, so it was left where it is."))
                .toList();
        tables.scheduleRebuild(table, List.of(), true);
        new StoredRejections(engine.ports().catalog()).keep(scope, schema, unfit);
    }

    @Override
    public void undefine(String tenant, String name) {
        engine.calls().change(tenant, () -> edits.undefine(tenant, name));
    }

    @Override
    public long deleteRows(Scope scope, String name, long maxRows) {
        return change(scope.tenant(), view -> {
            requireKnown(view, name);
            view.requireCollection(scope.collection());
            return new TableDeletion(engine.ports(), engine.tenants())
                    .run(
                            scope.tenant(),
                            table -> table.schema().equals(name)
                                    && table.collection().equals(scope.collection()),
                            maxRows,
                            check -> edits.deleteTable(scope, name, check));
        });
    }

    @Override
    public long delete(String tenant, String name, long maxRows) {
        return change(tenant, view -> {
            requireKnown(view, name);
            return new TableDeletion(engine.ports(), engine.tenants())
                    .run(
                            tenant,
                            table -> table.schema().equals(name),
                            maxRows,
                            check -> edits.delete(tenant, name, check));
        });
    }

    private static void requireKnown(TenantView view, String name) {
        if (!view.remembers(name)) {
            view.requireSchema(name);
        }
    }

    private <T> T read(String tenant, Function<TenantView, T> call) {
        return engine.calls().read(() -> call.apply(engine.tenants().view(tenant)));
    }

    private <T> T change(String tenant, Function<TenantView, T> call) {
        return engine.calls().write(tenant, () -> {
            T result = call.apply(engine.tenants().view(tenant));
            engine.maintenance().collectGarbage(tenant);
            return result;
        });
    }
}
