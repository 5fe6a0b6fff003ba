package dev.chestnut.core.engine;

import dev.chestnut.api.Rejections;
import dev.chestnut.api.Schema;
import dev.chestnut.api.Schemas;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.catalog.StoredRejections;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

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
    public Schema put(String tenant, String name, String json) {
        return change(tenant, view -> {
            Schema schema = edits.put(tenant, name, json);
            engine.ports()
                    .rows()
                    .inheritable(tenant, name)
                    .forEach(collection -> inherit(new Scope(tenant, collection), name));
            return schema;
        });
    }

    /** Takes over the rows that another program left, and owes their values to search. */
    private void inherit(Scope scope, String schema) {
        RowStore rows = engine.ports().rows();
        TableEdits tables = new TableEdits(engine.tenants(), rows);
        Table table = tables.open(scope, schema, null, engine.newTableModel());
        List<Rejections.Entry> unfit = rows.inherit(table).stream()
                .map(row -> new Rejections.Entry(
                        Json.write(row.cells()), "It has no key that fits the schema, so it was left where it is."))
                .toList();
        tables.oweRebuild(table, List.of(), true);
        new StoredRejections(engine.ports().catalog()).keep(scope, schema, unfit);
    }

    @Override
    public void undefine(String tenant, String name) {
        engine.calls().change(tenant, () -> edits.undefine(tenant, name));
    }

    @Override
    public long deleteRows(Scope scope, String name) {
        return change(scope.tenant(), view -> {
            requireKnown(view, name);
            view.requireCollection(scope.collection());
            List<Table> tables = tablesOf(view, name)
                    .filter(table -> table.id().collection().equals(scope.collection()))
                    .toList();
            long rows = tables.stream().mapToLong(engine.ports().rows()::count).sum();
            tables.forEach(table -> edits.deleteTable(table.id()));
            return rows;
        });
    }

    @Override
    public long delete(String tenant, String name) {
        return change(tenant, view -> {
            requireKnown(view, name);
            long rows =
                    tablesOf(view, name).mapToLong(engine.ports().rows()::count).sum();
            edits.delete(tenant, name);
            return rows;
        });
    }

    private static void requireKnown(TenantView view, String name) {
        if (!view.remembers(name)) {
            view.requireSchema(name);
        }
    }

    private static Stream<Table> tablesOf(TenantView view, String schema) {
        return view.storedTables().stream().filter(table -> table.name().equals(schema));
    }

    private <T> T read(String tenant, Function<TenantView, T> call) {
        return engine.calls().read(() -> call.apply(engine.tenants().view(tenant)));
    }

    private <T> T change(String tenant, Function<TenantView, T> call) {
        return engine.calls().write(tenant, () -> {
            T result = call.apply(engine.tenants().view(tenant));
            engine.upkeep().collectGarbage(tenant);
            return result;
        });
    }
}
