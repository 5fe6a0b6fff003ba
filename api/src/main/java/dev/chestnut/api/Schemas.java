package dev.chestnut.api;

import java.util.List;

/** A tenant's schemas, which all of its collections share. */
public interface Schemas {

    /** Sorted by name. */
    List<Schema> list(String tenant);

    Schema get(String tenant, String name);

    /** The schema's JSON: as it was put, or as a load inferred it. */
    String definition(String tenant, String name);

    /**
     * Declares or changes a schema. The change takes effect at once and rewrites no row. New indexes are backfilled
     * as pending work: see {@link Chestnut#catchUp}. It fails with {@link ErrorCode#CONFLICT} if it was edited from a stale
     * copy, or would discard stored values without a yes.
     */
    SchemaResult put(String tenant, SchemaRequest request);

    /** The same, with no options. */
    default Schema put(String tenant, String name, String json) {
        return put(tenant, SchemaRequest.of(name, json)).schema();
    }

    /** Removes a schema's definition. Its rows are kept out of sight, and come back when it is put again. */
    void undefine(String tenant, String name);

    /** Removes a schema's rows from one collection, and keeps the definition. Returns how many there were. */
    default long deleteRows(Scope scope, String name) {
        return deleteRows(scope, name, Long.MAX_VALUE);
    }

    /** Likewise, but removes nothing and fails with {@code CONFLICT} if there are more than {@code maxRows}. */
    long deleteRows(Scope scope, String name, long maxRows);

    /** Removes a schema's rows from every collection, and the definition. Returns how many rows there were. */
    default long delete(String tenant, String name) {
        return delete(tenant, name, Long.MAX_VALUE);
    }

    /** Likewise, but removes nothing and fails with {@code CONFLICT} if there are more than {@code maxRows}. */
    long delete(String tenant, String name, long maxRows);
}
