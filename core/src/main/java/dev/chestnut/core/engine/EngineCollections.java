package dev.chestnut.core.engine;

import dev.chestnut.api.CollectionCatalog;
import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.catalog.StoredRejections;
import dev.chestnut.core.catalog.TenantView;
import java.util.List;

/** A tenant's collections, kept by the engine. */
public final class EngineCollections implements CollectionCatalog {
    private final Engine engine;
    private final SchemaEdits edits;

    public EngineCollections(Engine engine) {
        this.engine = engine;
        this.edits = new SchemaEdits(engine.tenants(), engine.ports().rows());
    }

    @Override
    public List<CollectionInfo> list(String tenant) {
        return engine.calls().read(() -> engine.tenants().view(tenant).collections());
    }

    @Override
    public void put(String tenant, CollectionInfo collection) {
        engine.calls().change(tenant, () -> edits.putCollection(tenant, collection));
    }

    @Override
    public long delete(Scope scope) {
        return engine.calls().write(scope.tenant(), () -> {
            TenantView view = engine.tenants().view(scope.tenant());
            view.requireCollection(scope.collection());
            long rows = view.storedTables().stream()
                    .filter(table -> table.id().collection().equals(scope.collection()))
                    .mapToLong(engine.ports().rows()::count)
                    .sum();
            edits.deleteCollection(scope);
            new StoredRejections(engine.ports().catalog()).clear(scope);
            engine.upkeep().collectGarbage(scope.tenant());
            return rows;
        });
    }
}
