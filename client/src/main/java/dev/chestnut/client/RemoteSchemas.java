package dev.chestnut.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.api.Schema;
import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.SchemaResult;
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
    public SchemaResult put(String tenant, SchemaRequest request) {
        Route route = route(tenant, request.name())
                .with("etag", request.etag())
                .with("yes", request.yes())
                .with("dry_run", request.dryRun())
                .with("lenient", request.lenient());
        JsonNode reply = server.send("PUT", route, Body.ofJsonText(request.json()));
        return new SchemaResult(Json.read(reply, Schema.class), Json.readList(reply.path("warnings"), String.class));
    }

    @Override
    public void undefine(String tenant, String name) {
        server.delete(route(tenant, name).then("definition"));
    }

    @Override
    public long deleteRows(Scope scope, String name, long maxRows) {
        return server.delete(
                        Route.of(scope).then("schemas").named("schema", name).limitedTo(maxRows))
                .path("deleted")
                .asLong();
    }

    @Override
    public long delete(String tenant, String name, long maxRows) {
        return server.delete(route(tenant, name).limitedTo(maxRows))
                .path("deleted")
                .asLong();
    }

    private static Route route(String tenant, String name) {
        return Route.of(tenant, "schemas").named("schema", name);
    }
}
