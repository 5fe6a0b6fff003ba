package dev.chestnut.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.api.ApiKey;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Keys;
import dev.chestnut.api.NewKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;

record RemoteKeys(Transport server) implements Keys {

    @Override
    public NewKey create(String tenant, String name, boolean readOnly) {
        return Json.read(
                server.post(Route.of(tenant, "keys"), Map.of("name", name, "read_only", readOnly)), NewKey.class);
    }

    @Override
    public List<ApiKey> list() {
        return Json.readList(server.get(Route.of("keys")).path("keys"), ApiKey.class);
    }

    @Override
    public void revoke(String id) {
        server.delete(Route.of("keys").named("id", id));
    }

    @Override
    public Optional<ApiKey> verify(String token) {
        return session(token)
                .filter(session -> session.hasNonNull("key"))
                .map(session -> Json.read(session.get("key"), ApiKey.class));
    }

    @Override
    public boolean required() {
        return session("").isEmpty();
    }

    /** Empty if the server refuses the token. */
    private Optional<JsonNode> session(String token) {
        try {
            return Optional.of(server.withToken(token).get(Route.of("session")));
        } catch (ChestnutException e) {
            if (e.code() == ErrorCode.UNAUTHENTICATED) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
