package dev.chestnut.core.catalog;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Config;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.schema.Names;
import dev.chestnut.core.spi.Catalog;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** TrustGraph's configuration items, in one catalog entry for each tenant. */
public final class StoredConfig implements Config {
    private static final int MAX_CHARACTERS = 8 << 20;

    private final JsonEntries<ConfigRecord> entries;
    private final Tenants tenants;

    static final class ConfigRecord {
        final SortedMap<String, TreeMap<String, String>> byType = new TreeMap<>();
    }

    public StoredConfig(Catalog catalog) {
        this.entries = new JsonEntries<>(catalog, "config", ConfigRecord.class);
        this.tenants = new Tenants(catalog);
    }

    @Override
    public Optional<String> get(String tenant, String type, String key) {
        return Optional.ofNullable(items(tenant, type).get(key));
    }

    @Override
    public List<String> types(String tenant) {
        return List.copyOf(entries.read(tenant).byType.keySet());
    }

    @Override
    public List<String> keys(String tenant, String type) {
        return List.copyOf(items(tenant, type).keySet());
    }

    @Override
    public void put(String tenant, String type, String key, String value) {
        Names.check("configuration type", type);
        Names.check("configuration item", key);
        entries.update(Names.check("tenant", tenant), config -> {
            config.byType.computeIfAbsent(type, absent -> new TreeMap<>()).put(key, value);
            long size = config.byType.values().stream()
                    .flatMap(items -> items.entrySet().stream())
                    .mapToLong(item ->
                            item.getKey().length() + (long) item.getValue().length())
                    .sum();
            if (size > MAX_CHARACTERS) {
                throw new ChestnutException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "A tenant's configuration items may hold %s MB in all. Delete some first."
                                .formatted(MAX_CHARACTERS >> 20));
            }
        });
    }

    @Override
    public void delete(String tenant, String type, String key) {
        entries.update(tenant, config -> {
            config.byType.getOrDefault(type, new TreeMap<>()).remove(key);
            config.byType.values().removeIf(Map::isEmpty);
        });
    }

    @Override
    public long version(String tenant) {
        return entries.entry(tenant).version() + tenants.view(tenant).version();
    }

    private Map<String, String> items(String tenant, String type) {
        return entries.read(tenant).byType.getOrDefault(type, new TreeMap<>());
    }
}
