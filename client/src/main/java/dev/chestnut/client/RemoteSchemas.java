package dev.chestnut.client;

import dev.chestnut.api.Schema;
import dev.chestnut.api.Schemas;
import dev.chestnut.api.Scope;
import dev.chestnut.client.Transport.Body;
import java.util.List;

record RemoteSchemas(Transport server) implements Schemas {

    @Override
    public List<Schema> list(String tenant) {
        return Json.readList(server.get(Route.of(tenant, "schemas")).path("schemas"), Schema.class);
    }

    @Override
    public Schema get(String tenant, String name) {
        return Json.read(server.get(route(tenant, name)), Schema.class);
    }

    @Override
    public String definition(String tenant, String name) {
        return server.getText(route(tenant, name).then("definition"));
    }

    @Override
    public Schema put(String tenant, String name, String json) {
        return Json.read(server.send("PUT", route(tenant, name), Body.ofJsonText(json)), Schema.class);
    }

    @Override
    public void undefine(String tenant, String name) {
        server.delete(route(tenant, name).then("definition"));
    }

    @Override
    public long deleteRows(Scope scope, String name) {
        return server.delete(Route.of(scope).then("schemas").named("schema", name))
                .path("deleted")
                .asLong();
    }

    @Override
    public long delete(String tenant, String name) {
        return server.delete(route(tenant, name)).path("deleted").asLong();
    }

    private static Route route(String tenant, String name) {
        return Route.of(tenant, "schemas").named("schema", name);
    }
}
