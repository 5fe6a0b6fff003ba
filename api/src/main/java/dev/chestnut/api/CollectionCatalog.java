package dev.chestnut.api;

import java.util.List;

/** A tenant's collections. The first write to a collection creates it. */
public interface CollectionCatalog {

    /** Sorted by id. */
    List<CollectionInfo> list(String tenant);

    /** Creates a collection, or replaces its name, description and tags. */
    void put(String tenant, CollectionInfo collection);

    /** Removes a collection with its rows and values, and returns how many rows there were. Schemas stay. */
    default long delete(Scope scope) {
        return delete(scope, Long.MAX_VALUE);
    }

    /** Likewise, but removes nothing and fails with {@code CONFLICT} if there are more than {@code maxRows}. */
    long delete(Scope scope, long maxRows);
}
