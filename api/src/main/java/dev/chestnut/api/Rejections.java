package dev.chestnut.api;

import java.util.List;

/** Keeps the bad rows of imports that have no way to answer their sender. {@link Status} shows them. */
public interface Rejections {

    /**
     * A row that was not stored.
     *
     * @param row as JSON
     */
    record Entry(String row, String reason) {}

    void keep(Scope scope, String schema, List<Entry> rows);

    /** Forgets a collection's rejected rows. */
    void clear(Scope scope);
}
