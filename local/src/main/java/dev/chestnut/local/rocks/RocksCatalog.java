package dev.chestnut.local.rocks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.chestnut.core.spi.Catalog;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalog in RocksDB. A value is its version, then its text. */
public final class RocksCatalog implements Catalog {
    private static final int REMEMBERED_CHARACTERS = 8 << 20;
    private static final int ENTRY_OVERHEAD = 100;

    private final Database database;

    /** Every call reads the catalog. The folder's writer makes every change to it, so it can remember what it read. */
    private final Cache<String, Optional<Entry>> remembered = CacheBuilder.newBuilder()
            .maximumWeight(REMEMBERED_CHARACTERS)
            .<String, Optional<Entry>>weigher((key, entry) -> ENTRY_OVERHEAD
                    + key.length()
                    + entry.map(stored -> stored.value().length()).orElse(0))
            .build();

    /** Keeps what was read before a change from being remembered after it. Unlike {@code this}, not held for a sync. */
    private final Object remembering = new Object();

    public RocksCatalog(Database database) {
        this.database = database;
    }

    @Override
    public @Nullable Entry get(String key) {
        if (!database.isWritable()) {
            return read(key);
        }
        Optional<Entry> entry = remembered.getIfPresent(key);
        if (entry == null) {
            synchronized (remembering) {
                entry = Optional.ofNullable(read(key));
                remembered.put(key, entry);
            }
        }
        return entry.orElse(null);
    }

    private void change(Runnable forget, Database.Change change) {
        synchronized (remembering) {
            forget.run();
            database.write(change);
        }
    }

    private @Nullable Entry read(String key) {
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
        Entry stored = read(key);
        if ((stored == null ? 0 : stored.version()) != expectedVersion) {
            return false;
        }
        change(
                () -> remembered.invalidate(key),
                batch -> batch.put(StoreKeys.catalog(key), encode(expectedVersion + 1, value)));
        database.sync();
        return true;
    }

    /** Writes call this for their receipts, so it syncs outside the lock, where several callers can share one sync. */
    @Override
    public Map<String, String> putAbsent(Map<String, String> entries) {
        Map<String, String> values = addAbsent(entries);
        database.sync();
        return values;
    }

    private synchronized Map<String, String> addAbsent(Map<String, String> entries) {
        Map<String, String> values = new HashMap<>(entries);
        change(() -> remembered.invalidateAll(entries.keySet()), batch -> {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                Entry stored = read(entry.getKey());
                if (stored == null) {
                    batch.put(StoreKeys.catalog(entry.getKey()), encode(1, entry.getValue()));
                } else {
                    values.put(entry.getKey(), stored.value());
                }
            }
        });
        return values;
    }

    @Override
    public synchronized void removeAll(String prefix) {
        byte[] from = StoreKeys.catalog(prefix);
        change(remembered::invalidateAll, batch -> batch.deleteRange(from, Bytes.afterAll(from)));
    }

    private static byte[] encode(long version, String value) {
        return new Bytes().putLong(version).put(value.getBytes(UTF_8)).toArray();
    }
}
