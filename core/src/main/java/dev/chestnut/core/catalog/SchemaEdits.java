package dev.chestnut.core.catalog;

import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.Schema;
import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.SchemaResult;
import dev.chestnut.api.Scope;
import dev.chestnut.core.schema.Names;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.table.TableId;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Changes a tenant's schemas and collections. What a change leaves unused is listed as {@link Garbage}. */
public final class SchemaEdits {
    private final Tenants tenants;
    private final RowStore rows;

    public SchemaEdits(Tenants tenants, RowStore rows) {
        this.tenants = tenants;
        this.rows = rows;
    }

    public SchemaResult put(String tenant, SchemaRequest request) {
        // Counting values takes a scan, which is made on a draft so that it holds up no write.
        SchemaPut draft = new SchemaPut(rows, tenant, tenants.draft(tenant), request);
        List<String> warnings = draft.check();
        Schema schema = request.dryRun()
                ? draft.schema()
                : tenants.update(tenant, record -> new SchemaPut(rows, tenant, record, request).apply())
                        .schema(request.name());
        return new SchemaResult(schema, List.copyOf(warnings));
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

    /** Deletes a schema with its tables. As in the other deletions, {@code check} sees each table, and may throw. */
    public void delete(String tenant, String name, Consumer<TableId> check) {
        tenants.update(tenant, record -> {
            record.tablesOf(tenant, name).keySet().forEach(check.andThen(record::retire));
            record.schemas.remove(name);
        });
    }

    public void deleteTable(Scope scope, String name, Consumer<TableId> check) {
        tenants.update(scope.tenant(), record -> {
            TableRecord table = record.table(scope.collection(), name);
            if (table != null) {
                check.andThen(record::retire).accept(new TableId(scope.tenant(), scope.collection(), name, table.uid));
                forgetUnusedHidden(scope.tenant(), record);
            }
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

    public void deleteCollection(Scope scope, Consumer<TableId> check) {
        tenants.update(scope.tenant(), record -> {
            new TreeMap<>(record.collection(scope.collection()).tables)
                    .forEach((schema, table) -> check.andThen(record::retire)
                            .accept(new TableId(scope.tenant(), scope.collection(), schema, table.uid)));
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
