package dev.chestnut.server.v1;

import static io.javalin.http.HandlerType.GET;
import static io.javalin.http.HandlerType.POST;

import dev.chestnut.api.ApiKey;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Decision;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Call;
import dev.chestnut.server.http.Routes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Putting, listing and undoing a table's decisions. */
record DecisionRoutes(Chestnut chestnut) {
    static final String DECISIONS = V1Api.COLLECTION + "/schemas/{schema}/decisions";

    record Ids(List<String> ids) {}

    void addTo(Routes routes) {
        routes.forReaders(GET, DECISIONS, this::list);
        routes.forWriters(POST, DECISIONS, this::put);
        routes.forWriters(POST, DECISIONS + "/delete", this::delete);
    }

    private void list(Call call) throws IOException {
        call.reply(Map.of("decisions", chestnut.decisions().list(call.scope(), call.path("schema"))));
    }

    private void put(Call call) throws IOException {
        Arguments body = call.arguments();
        List<Arguments> given = body.groups("decisions");
        body.refuseOthers();
        body.required("decisions");
        // A forgotten "same" must not pass for a no.
        given.forEach(decision -> decision.required("same"));
        List<Decision> decisions = given.stream()
                .map(decision -> decision.as(Decision.class).orBy(author(call)))
                .toList();
        call.reply(Map.of("decisions", chestnut.decisions().put(call.scope(), call.path("schema"), decisions)));
    }

    /** Who a decision is by, unless it says. */
    static @Nullable String author(Call call) {
        ApiKey key = call.caller().key();
        return key == null ? null : key.name().isBlank() ? key.id() : key.name();
    }

    private void delete(Call call) throws IOException {
        List<String> ids = call.arguments().as(Ids.class).ids();
        call.reply(Map.of("deleted", chestnut.decisions().delete(call.scope(), call.path("schema"), ids)));
    }
}
