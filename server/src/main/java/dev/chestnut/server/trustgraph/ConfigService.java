package dev.chestnut.server.trustgraph;

import dev.chestnut.api.Config;
import dev.chestnut.api.Schema;
import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.Schemas;
import dev.chestnut.server.http.Arguments;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The {@code config} service. Items of the type {@code schema} are the tenant's schemas; the rest are only kept. */
final class ConfigService {
    private static final String SCHEMA = "schema";

    private final Schemas schemas;
    private final Config config;

    record Item(String type, String key, @Nullable String value) {}

    record Reply(long version, List<Item> values, List<String> directory, Map<String, Map<String, String>> config) {}

    ConfigService(Schemas schemas, Config config) {
        this.schemas = schemas;
        this.config = config;
    }

    Object answer(Sender sender, Arguments request) {
        String tenant = sender.configTenant();
        List<Item> values = List.of();
        List<String> directory = List.of();
        Map<String, Map<String, String>> everything = Map.of();
        switch (request.text("operation")) {
            case "get" ->
                values = request.groups("keys").stream()
                        .map(key -> get(tenant, key.text("type"), key.text("key")))
                        .toList();
            case "list" -> directory = keys(tenant, request.text("type"));
            case "getvalues" -> values = items(tenant, request.text("type"));
            case "config" -> everything = everything(tenant);
            case "put" -> {
                sender.caller().requireWriteAccess();
                request.groups("values")
                        .forEach(item -> put(tenant, item.text("type"), item.text("key"), item.text("value")));
            }
            case "delete" -> {
                sender.caller().requireWriteAccess();
                request.groups("keys").forEach(key -> delete(tenant, key.text("type"), key.text("key")));
            }
            default -> throw request.invalid("operation", "must be one of get, list, getvalues, config, put, delete");
        }
        return new Reply(config.version(tenant), values, directory, everything);
    }

    private List<String> keys(String tenant, String type) {
        return type.equals(SCHEMA)
                ? schemas.list(tenant).stream().map(Schema::name).toList()
                : config.keys(tenant, type);
    }

    private Item get(String tenant, String type, String key) {
        if (!type.equals(SCHEMA)) {
            return new Item(type, key, config.get(tenant, type, key).orElse(null));
        }
        return new Item(type, key, keys(tenant, type).contains(key) ? schemas.definition(tenant, key) : null);
    }

    private List<Item> items(String tenant, String type) {
        return keys(tenant, type).stream()
                .map(key -> type.equals(SCHEMA)
                        ? new Item(type, key, schemas.definition(tenant, key))
                        : get(tenant, type, key))
                .toList();
    }

    private Map<String, Map<String, String>> everything(String tenant) {
        List<String> types = new ArrayList<>(config.types(tenant));
        types.remove(SharedSchemas.BORROWED);
        types.add(SCHEMA);
        Map<String, Map<String, String>> everything = new TreeMap<>();
        for (String type : types) {
            for (Item item : items(tenant, type)) {
                if (item.value() != null) {
                    everything.computeIfAbsent(type, unused -> new TreeMap<>()).put(item.key(), item.value());
                }
            }
        }
        return everything;
    }

    private void put(String tenant, String type, String key, String value) {
        if (type.equals(SCHEMA)) {
            schemas.put(tenant, SchemaRequest.of(key, value).withLenient(true));
        } else {
            config.put(tenant, type, key, value);
        }
    }

    private void delete(String tenant, String type, String key) {
        if (!type.equals(SCHEMA)) {
            config.delete(tenant, type, key);
        } else if (keys(tenant, type).contains(key)) {
            schemas.undefine(tenant, key);
        }
    }
}
