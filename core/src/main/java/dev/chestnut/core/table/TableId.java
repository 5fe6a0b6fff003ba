package dev.chestnut.core.table;

/**
 * Which table.
 *
 * @param uid new each time a table is created, so that nothing meant for a deleted table reaches its successor;
 *     0 for a schema that has no table in the collection, which every store reads as empty
 */
public record TableId(String tenant, String collection, String schema, long uid) {
    public boolean exists() {
        return uid != 0;
    }
}
