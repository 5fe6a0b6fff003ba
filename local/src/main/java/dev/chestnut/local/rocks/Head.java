package dev.chestnut.local.rocks;

import dev.chestnut.core.table.Table;
import java.nio.ByteBuffer;

/**
 * What is known of a whole generation.
 *
 * @param highestId no row has ever had a later id, so rows that come in order need no look for one that they replace
 * @param lastRemoval no row was removed at a later version, so a later write need not look for its removal
 */
record Head(long rows, String highestId, long lastRemoval) {

    static Head read(Database database, Table table) {
        byte[] stored = database.get(StoreKeys.head(table));
        if (stored == null) {
            return new Head(0, "", Long.MIN_VALUE);
        }
        ByteBuffer bytes = ByteBuffer.wrap(stored);
        return new Head(bytes.getLong(), Bytes.readSized(bytes), bytes.getLong());
    }

    byte[] encode() {
        return new Bytes()
                .putLong(rows)
                .putSized(highestId)
                .putLong(lastRemoval)
                .toArray();
    }
}
