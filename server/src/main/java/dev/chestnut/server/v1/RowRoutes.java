package dev.chestnut.server.v1;

import static dev.chestnut.server.v1.V1Api.COLLECTION;
import static io.javalin.http.HandlerType.POST;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SuggestRequest;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Call;
import dev.chestnut.server.http.Json;
import dev.chestnut.server.http.Routes;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finding, writing and deleting rows. */
final class RowRoutes {
    private final Chestnut chestnut;

    /** The filter is required, so that a forgotten one doesn't empty the table. */
    record Deletion(
            String schema, Map<String, ?> where, @Nullable Long maxRows) {}

    record InputRows(List<Map<String, ?>> rows) {}

    RowRoutes(Chestnut chestnut) {
        this.chestnut = chestnut;
    }

    void addTo(Routes routes) {
        routes.forReaders(POST, COLLECTION + "/search", this::search);
        routes.forReaders(POST, COLLECTION + "/suggest", this::suggest);
        routes.forReaders(POST, COLLECTION + "/nearest", this::nearest);
        routes.forReaders(POST, COLLECTION + "/match", this::match);
        routes.forWriters(POST, COLLECTION + "/rows", this::write);
        routes.forWriters(POST, COLLECTION + "/delete", this::delete);
        routes.forReaders(POST, "/v1/embeddings", this::embed);
    }

    private void search(Call call) throws IOException {
        call.reply(chestnut.search(call.scope(), call.arguments().as(SearchRequest.class)));
    }

    private void suggest(Call call) throws IOException {
        call.reply(Map.of(
                "matches", chestnut.suggest(call.scope(), call.arguments().as(SuggestRequest.class))));
    }

    private void nearest(Call call) throws IOException {
        call.reply(Map.of(
                "matches", chestnut.nearest(call.scope(), call.arguments().as(NearestRequest.class))));
    }

    private void match(Call call) throws IOException {
        Arguments body = call.arguments();
        List<Map<String, String>> rows =
                body.part(InputRows.class).rows().stream().map(RowRoutes::cells).toList();
        call.reply(Map.of("results", chestnut.match(call.scope(), asAllowed(call, body.as(MatchRequest.class)), rows)));
    }

    /** Kept weights change what others are told, so a read-only key keeps none. */
    static MatchRequest asAllowed(Call call, MatchRequest request) {
        return request.withKeepWeights(request.keepWeights() && !call.caller().readOnly());
    }

    private void write(Call call) throws IOException {
        WriteRequest request = call.arguments()
                .with("idempotency_key", call.context().header("Idempotency-Key"))
                .as(WriteRequest.class);
        call.reply(chestnut.write(call.scope(), request));
    }

    private void delete(Call call) throws IOException {
        Deletion body = call.arguments().as(Deletion.class);
        long maxRows = Objects.requireNonNullElse(body.maxRows(), Long.MAX_VALUE);
        call.reply(Map.of("deleted", chestnut.delete(call.scope(), body.schema(), body.where(), maxRows)));
    }

    private void embed(Call call) throws IOException {
        Arguments body = call.arguments();
        List<String> texts = body.textsToEmbed();
        body.refuseOthers();
        call.reply(Map.of("vectors", chestnut.embed(texts)));
    }

    /** A row to match, as a file would hold it. */
    private static Map<String, String> cells(Map<String, ?> row) {
        Map<String, String> cells = new LinkedHashMap<>();
        row.forEach((column, value) ->
                cells.put(column, value == null ? "" : value instanceof String text ? text : Json.text(value)));
        return cells;
    }
}
