package dev.chestnut.core.engine;

import dev.chestnut.api.CollectionCatalog;
import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.catalog.StoredRejections;
import dev.chestnut.core.write.TableDeletion;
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
    public long delete(Scope scope, long maxRows) {
        return engine.calls().write(scope.tenant(), () -> {
            engine.tenants().view(scope.tenant()).requireCollection(scope.collection());
            long rows = new TableDeletion(engine.ports(), engine.tenants())
                    .run(
                            scope.tenant(),
                            table -> table.collection().equals(scope.collection()),
                            maxRows,
                            check -> edits.deleteCollection(scope, check));
            new StoredRejections(engine.ports().catalog()).clear(scope);
            engine.maintenance().collectGarbage(scope.tenant());
            return rows;
        });
    }
}
