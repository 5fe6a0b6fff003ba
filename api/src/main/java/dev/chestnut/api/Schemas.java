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
     * as owed work: see {@link Chestnut#catchUp}.
     */
    Schema put(String tenant, String name, String json);

    /** Removes a schema's definition. Its rows are kept out of sight, and come back when it is put again. */
    void undefine(String tenant, String name);

    /** Removes a schema's rows from one collection, and keeps the definition. Returns how many there were. */
    long deleteRows(Scope scope, String name);

    /** Removes a schema's rows from every collection, and the definition. Returns how many rows there were. */
    long delete(String tenant, String name);
}
