package dev.chestnut.client;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Config;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.client.Transport.Body;
import java.util.List;
import java.util.Map;
import java.util.Optional;

record RemoteConfig(Transport server) implements Config {

    @Override
    public Optional<String> get(String tenant, String type, String key) {
        try {
            return Optional.of(
                    server.get(route(tenant, type, key)).path("value").asText());
        } catch (ChestnutException e) {
            if (e.code() == ErrorCode.NOT_FOUND) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public List<String> types(String tenant) {
        return Json.readList(server.get(Route.of(tenant, "config")).path("types"), String.class);
    }

    @Override
    public List<String> keys(String tenant, String type) {
        return Json.readList(server.get(route(tenant, type)).path("keys"), String.class);
    }

    @Override
    public void put(String tenant, String type, String key, String value) {
        server.send("PUT", route(tenant, type, key), Body.of(Map.of("value", value)));
    }

    @Override
    public void delete(String tenant, String type, String key) {
        server.delete(route(tenant, type, key));
    }

    @Override
    public long version(String tenant) {
        return server.get(Route.of(tenant, "config")).path("version").asLong();
    }

    private static Route route(String tenant, String type) {
        return Route.of(tenant, "config").named("type", type);
    }

    private static Route route(String tenant, String type, String key) {
        return route(tenant, type).named("key", key);
    }
}
