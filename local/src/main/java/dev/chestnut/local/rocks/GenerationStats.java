package dev.chestnut.local.rocks;

import dev.chestnut.core.table.Table;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The row count and bounds of one generation.
 *
 * @param highestId no row has ever had a later id, so rows that come in order need no look for one that they replace
 * @param lastRemoval no row was removed at a later version, so a later write need not look for its removal
 */
record GenerationStats(long rows, String highestId, long lastRemoval) {

    static GenerationStats read(Database database, Table table) {
        return decode(database.get(StoreKeys.stats(table)));
    }

    static GenerationStats decode(byte @Nullable [] stored) {
        if (stored == null) {
            return new GenerationStats(0, "", Long.MIN_VALUE);
        }
        ByteBuffer bytes = ByteBuffer.wrap(stored);
        return new GenerationStats(bytes.getLong(), Bytes.readSized(bytes), bytes.getLong());
    }

    byte[] encode() {
        return new Bytes()
                .putLong(rows)
                .putSized(highestId)
                .putLong(lastRemoval)
                .toArray();
    }
}
