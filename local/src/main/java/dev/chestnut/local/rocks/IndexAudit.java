package dev.chestnut.local.rocks;

import com.google.common.hash.Hashing;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares a generation's index entries with those that its rows call for, in two scans of one state and no memory. */
final class IndexAudit {
    private IndexAudit() {}

    static List<Index> damaged(Database database, Table table) {
        List<Index> indexes = table.readyIndexes();
        // Each is the hashes of the entries that should exist, less the hashes of those that do.
        long[] balances = new long[indexes.size()];
        byte[] generation = StoreKeys.generation(table.id(), table.generation()).toArray();
        try (Cursor cursor = Cursor.ascending(database, generation, Bytes.afterAll(generation))) {
            byte[] rows = StoreKeys.row(table, "");
            cursor.forEachWithPrefix(rows, () -> {
                Row row = StoredRow.decode(cursor.keyFrom(rows.length), cursor.value())
                        .row();
                for (int i = 0; i < balances.length; i++) {
                    balances[i] += hash(StoreKeys.entry(table, indexes.get(i), row));
                }
            });
            return IntStream.range(0, balances.length)
                    .filter(i -> {
                        byte[] entries = StoreKeys.index(
                                        table.id(),
                                        table.generation(),
                                        indexes.get(i).storage())
                                .toArray();
                        cursor.forEachWithPrefix(entries, () -> balances[i] -= hash(cursor.key()));
                        return balances[i] != 0;
                    })
                    .mapToObj(indexes::get)
                    .toList();
        }
    }

    private static long hash(byte @Nullable [] key) {
        return key == null ? 0 : Hashing.farmHashFingerprint64().hashBytes(key).asLong();
    }
}
