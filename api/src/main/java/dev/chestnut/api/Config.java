package dev.chestnut.api;

import java.util.List;
import java.util.Optional;

/** TrustGraph's configuration items, other than schemas. Chestnut keeps them for clients and gives them no meaning. */
public interface Config {

    Optional<String> get(String tenant, String type, String key);

    /** The types that have an item, sorted. */
    List<String> types(String tenant);

    /** Sorted. */
    List<String> keys(String tenant, String type);

    void put(String tenant, String type, String key, String value);

    /** An item that doesn't exist is no error. */
    void delete(String tenant, String type, String key);

    /** Grows whenever one of the tenant's items or schemas changes. */
    long version(String tenant);
}
