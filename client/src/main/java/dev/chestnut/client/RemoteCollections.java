package dev.chestnut.client;

import dev.chestnut.api.CollectionCatalog;
import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.Scope;
import dev.chestnut.client.Transport.Body;
import java.util.List;

record RemoteCollections(Transport server) implements CollectionCatalog {

    @Override
    public List<CollectionInfo> list(String tenant) {
        return Json.readList(server.get(Route.of(tenant, "collections")).path("collections"), CollectionInfo.class);
    }

    @Override
    public void put(String tenant, CollectionInfo collection) {
        server.send(
                "PUT",
                Route.of(new Scope(tenant, collection.id())),
                Body.of(Json.tree(collection).without("id")));
    }

    @Override
    public long delete(Scope scope, long maxRows) {
        return server.delete(Route.of(scope).limitedTo(maxRows)).path("deleted").asLong();
    }
}
