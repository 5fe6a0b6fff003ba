package dev.chestnut.core.catalog;

import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.Schema;
import dev.chestnut.api.Scope;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.schema.Names;
import dev.chestnut.core.table.TableId;
import java.util.List;
import java.util.TreeMap;

/** Changes a tenant's schemas and collections. What a change leaves unused is listed as {@link Garbage}. */
public final class SchemaEdits {
    private final Tenants tenants;
    private final RowStore rows;

    public SchemaEdits(Tenants tenants, RowStore rows) {
        this.tenants = tenants;
        this.rows = rows;
    }

    public Schema put(String tenant, String name, String json) {
        return tenants.update(tenant, record -> {
                    SchemaRecord changed = StorageNames.assign(name, record.schemas.get(name), json, false);
                    new SchemaChange(rows, tenant, record, name, changed).apply(null);
                })
                .schema(name);
    }

    public void undefine(String tenant, String name) {
        tenants.update(tenant, record -> {
            SchemaRecord schema = record.schemas.get(name);
            if (schema != null && !record.tablesOf(tenant, name).isEmpty()) {
                schema.hidden = true;
            } else {
                record.schemas.remove(name);
            }
        });
    }

    public void delete(String tenant, String name) {
        tenants.update(tenant, record -> {
            record.tablesOf(tenant, name).keySet().forEach(record::retire);
            record.schemas.remove(name);
        });
    }

    public void deleteTable(TableId id) {
        tenants.update(id, (record, table) -> {
            record.retire(id);
            forgetUnusedHidden(id.tenant(), record);
        });
    }

    public void putCollection(String tenant, CollectionInfo info) {
        tenants.update(tenant, record -> {
            TenantRecord.CollectionRecord collection = record.collection(Names.check("collection", info.id()));
            collection.name = info.name();
            collection.description = info.description();
            collection.tags = info.tags();
        });
    }

    public void deleteCollection(Scope scope) {
        tenants.update(scope.tenant(), record -> {
            new TreeMap<>(record.collection(scope.collection()).tables)
                    .forEach((schema, table) ->
                            record.retire(new TableId(scope.tenant(), scope.collection(), schema, table.uid)));
            record.collections.remove(scope.collection());
            forgetUnusedHidden(scope.tenant(), record);
        });
    }

    /** Lists something as garbage, unless it is already. */
    public void discard(Garbage garbage) {
        tenants.update(garbage.table().tenant(), record -> {
            if (!record.garbage.contains(garbage)) {
                record.garbage.add(garbage);
            }
        });
    }

    /** Strikes off garbage that the stores have dropped. */
    public void collected(String tenant, List<Garbage> garbage) {
        tenants.update(tenant, record -> record.garbage.removeAll(garbage));
    }

    private static void forgetUnusedHidden(String tenant, TenantRecord record) {
        record.schemas
                .entrySet()
                .removeIf(schema -> schema.getValue().hidden
                        && record.tablesOf(tenant, schema.getKey()).isEmpty());
    }
}
