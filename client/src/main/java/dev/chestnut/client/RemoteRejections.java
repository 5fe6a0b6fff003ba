package dev.chestnut.client;

import dev.chestnut.api.Rejections;
import dev.chestnut.api.Scope;
import java.util.List;
import java.util.Map;

record RemoteRejections(Transport server) implements Rejections {

    @Override
    public void keep(Scope scope, String schema, List<Entry> rows) {
        server.post(Route.of(scope).then("rejections"), Map.of("schema", schema, "entries", rows));
    }

    @Override
    public void clear(Scope scope) {
        server.delete(Route.of(scope).then("rejections"));
    }
}
