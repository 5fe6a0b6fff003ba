package dev.chestnut.local.rocks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.core.port.Catalog;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalog in RocksDB. A value is its version, then its text. */
public final class RocksCatalog implements Catalog {
    private final Database database;

    public RocksCatalog(Database database) {
        this.database = database;
    }

    @Override
    public @Nullable Entry get(String key) {
        byte[] stored = database.get(StoreKeys.catalog(key));
        return stored == null
                ? null
                : new Entry(
                        ByteBuffer.wrap(stored).getLong(),
                        new String(stored, Long.BYTES, stored.length - Long.BYTES, UTF_8));
    }

    @Override
    public List<String> keys(String prefix) {
        byte[] from = StoreKeys.catalog(prefix);
        try (Stream<String> keys =
                Cursor.ascending(database, from, Bytes.afterAll(from)).stream(cursor -> cursor.keyFrom(1))) {
            return keys.toList();
        }
    }

    @Override
    public synchronized boolean put(String key, long expectedVersion, String value) {
        Entry stored = get(key);
        if ((stored == null ? 0 : stored.version()) != expectedVersion) {
            return false;
        }
        database.write(batch -> batch.put(StoreKeys.catalog(key), encode(expectedVersion + 1, value)));
        database.sync();
        return true;
    }

    @Override
    public synchronized Map<String, String> putAbsent(Map<String, String> entries) {
        Map<String, String> values = new HashMap<>(entries);
        database.write(batch -> {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                Entry stored = get(entry.getKey());
                if (stored == null) {
                    batch.put(StoreKeys.catalog(entry.getKey()), encode(1, entry.getValue()));
                } else {
                    values.put(entry.getKey(), stored.value());
                }
            }
        });
        database.sync();
        return values;
    }

    @Override
    public synchronized void removeAll(String prefix) {
        byte[] from = StoreKeys.catalog(prefix);
        database.write(batch -> batch.deleteRange(from, Bytes.afterAll(from)));
    }

    private static byte[] encode(long version, String value) {
        return new Bytes().putLong(version).put(value.getBytes(UTF_8)).toArray();
    }
}
