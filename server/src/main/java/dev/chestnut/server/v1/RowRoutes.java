package dev.chestnut.server.v1;

import static dev.chestnut.server.v1.V1Api.COLLECTION;
import static io.javalin.http.HandlerType.POST;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Call;
import dev.chestnut.server.http.Json;
import dev.chestnut.server.http.Routes;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finding, writing and deleting rows. */
final class RowRoutes {
    private final Chestnut chestnut;

    RowRoutes(Chestnut chestnut) {
        this.chestnut = chestnut;
    }

    void addTo(Routes routes) {
        routes.forReaders(POST, COLLECTION + "/search", this::search);
        routes.forReaders(POST, COLLECTION + "/nearest", this::nearest);
        routes.forReaders(POST, COLLECTION + "/match", this::match);
        routes.forWriters(POST, COLLECTION + "/rows", this::write);
        routes.forWriters(POST, COLLECTION + "/delete", this::delete);
        routes.forReaders(POST, "/v1/embeddings", this::embed);
    }

    private void search(Call call) throws IOException {
        Arguments body = call.arguments();
        SearchRequest request = new SearchRequest(
                body.text("text"),
                body.optionalText("schema").orElse(null),
                body.optionalText("index").orElse(null),
                body.map("where"),
                body.optionalInteger("limit").orElse(SearchRequest.DEFAULT_LIMIT),
                body.optionalInteger("rows").orElse(SearchRequest.DEFAULT_ROWS),
                body.number("min_score", 0),
                body.flag("explain", false));
        body.refuseOthers();
        call.reply(chestnut.search(call.scope(), request));
    }

    private void nearest(Call call) throws IOException {
        Arguments body = call.arguments();
        NearestRequest request = new NearestRequest(
                body.requiredList("vectors", body::asVector),
                body.text("schema"),
                body.optionalText("index").orElse(null),
                body.optionalInteger("limit").orElse(SearchRequest.DEFAULT_LIMIT));
        body.refuseOthers();
        call.reply(Map.of("matches", chestnut.nearest(call.scope(), request)));
    }

    private void match(Call call) throws IOException {
        Arguments body = call.arguments();
        MatchRequest request = Requests.match(body);
        List<Map<String, String>> rows = body.requiredList("rows", (name, row) -> cells(body.asMap(name, row)));
        body.refuseOthers();
        call.reply(Map.of("results", chestnut.match(call.scope(), request, rows)));
    }

    private void write(Call call) throws IOException {
        Arguments body = call.arguments();
        List<Map<String, ?>> rows = body.requiredList("rows", body::asMap);
        WriteRequest request = new WriteRequest(
                body.text("schema"),
                rows,
                body.optionalText("source").orElse(""),
                body.flag("skip_bad_rows", false),
                body.flag("wait_for_vectors", true),
                body.list("message_sizes", body::asInteger),
                body.flag("update", false));
        body.refuseOthers();
        call.reply(chestnut.write(call.scope(), request));
    }

    private void delete(Call call) throws IOException {
        Arguments body = call.arguments();
        String schema = body.text("schema");
        // Required, so that a forgotten filter doesn't empty the table.
        Map<String, ?> where = body.asMap("where", body.required("where"));
        body.refuseOthers();
        call.reply(Map.of("deleted", chestnut.delete(call.scope(), schema, where)));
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
