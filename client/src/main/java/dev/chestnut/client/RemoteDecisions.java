package dev.chestnut.client;

import dev.chestnut.api.Decision;
import dev.chestnut.api.Decisions;
import dev.chestnut.api.DecisionsFileRequest;
import dev.chestnut.api.DecisionsReport;
import dev.chestnut.api.Input;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import java.util.List;
import java.util.Map;

record RemoteDecisions(Transport server) implements Decisions {

    @Override
    public List<Decision> put(Scope scope, String schema, List<Decision> decisions) {
        return Json.readList(
                server.post(route(scope, schema), Map.of("decisions", decisions))
                        .path("decisions"),
                Decision.class);
    }

    @Override
    public DecisionsReport putFile(Scope scope, String schema, DecisionsFileRequest request, Input input) {
        try (Upload upload = new Upload()) {
            Transport.Body body = upload.body(List.of(input), Json.tree(request));
            return Json.read(
                    server.stream(route(scope, schema).then("file"), body, Map.of(), Progress.NONE),
                    DecisionsReport.class);
        }
    }

    @Override
    public List<Decision> list(Scope scope, String schema) {
        return Json.readList(server.get(route(scope, schema)).path("decisions"), Decision.class);
    }

    @Override
    public long delete(Scope scope, String schema, List<String> ids) {
        return server.post(route(scope, schema).then("delete"), Map.of("ids", ids))
                .path("deleted")
                .asLong();
    }

    private static Route route(Scope scope, String schema) {
        return Route.of(scope).then("schemas").named("schema", schema).then("decisions");
    }
}
